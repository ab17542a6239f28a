/* Type signatures, and which derived types are committed. */
#include "types.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAMED(handle) #handle, handle

static MPI_Datatype *committed;
static size_t committed_count;

/* A letter stands for each basic kind: small for signed integers, by size, and capital for
 * unsigned. NULL for a type that is not listed. */
static const char *letters_of(MPI_Datatype type)
{
    const struct {
        MPI_Datatype type;
        const char *letters;
    } known[] = {{MPI_DOUBLE, "d"},      {MPI_INT, "i"},
                 {MPI_LONG, "l"},        {MPI_FLOAT, "f"},
                 {MPI_CHAR, "c"},        {MPI_BYTE, "y"},
                 {MPI_SHORT, "s"},       {MPI_LONG_LONG, "l"},
                 {MPI_UNSIGNED, "I"},    {MPI_UNSIGNED_LONG, "L"},
                 {MPI_SIGNED_CHAR, "c"}, {MPI_UNSIGNED_CHAR, "C"},
                 {MPI_C_BOOL, "b"},      {MPI_UNSIGNED_SHORT, "S"},
                 {MPI_LONG_DOUBLE, "e"}, {MPI_UNSIGNED_LONG_LONG, "L"},
                 {MPI_INT8_T, "c"},      {MPI_UINT8_T, "C"},
                 {MPI_INT16_T, "s"},     {MPI_UINT16_T, "S"},
                 {MPI_INT32_T, "i"},     {MPI_UINT32_T, "I"},
                 {MPI_INT64_T, "l"},     {MPI_UINT64_T, "L"},
                 {MPI_2INT, "ii"},       {MPI_DOUBLE_INT, "di"},
                 {MPI_FLOAT_INT, "fi"},  {MPI_LONG_INT, "li"},
                 {MPI_SHORT_INT, "si"}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].type == type)
            return known[i].letters;
    return NULL;
}

bool types_fit(const char *c_type, MPI_Datatype type)
{
    const char *letters = letters_of(type);
    if (!letters || letters[1] || strchr("cCy", letters[0]))
        return true;
    if (strcmp(c_type, "pointers") == 0)
        return letters[0] == 'L'; /* An address can be sent as a number. */
    const char *fitting = strstr(c_type, "long")    ? "lL"
                          : strstr(c_type, "short") ? "sS"
                          : c_type[0] == 'd'        ? "d"
                          : c_type[0] == 'f'        ? "f"
                                                    : "iI";
    return strchr(fitting, letters[0]) != NULL;
}

bool types_is_derived(MPI_Datatype type)
{
    int unused;
    int combiner;
    PMPI_Type_get_envelope(type, &unused, &unused, &unused, &combiner);
    return combiner != MPI_COMBINER_NAMED;
}

static int64_t size_of(MPI_Datatype type)
{
    MPI_Count size;
    PMPI_Type_size_x(type, &size);
    return size;
}

/* Adds `times` of another signature's values to the end of a struct's. */
static void append(struct signature *whole, const struct signature *more, int64_t times)
{
    const int64_t added = more->elements * times;
    const size_t period = strlen(more->pattern);
    const bool uniform =
        whole->elements == 0 || (period == 1 && whole->pattern[0] != '\0' &&
                                 strspn(whole->pattern, more->pattern) == strlen(whole->pattern));
    if (added > 0 && (period == 0 || (whole->elements > 0 && whole->pattern[0] == '\0'))) {
        whole->pattern[0] = '\0';
    } else if (whole->elements + added < PATTERN_SIZE) {
        for (int64_t i = 0; i < added; i++)
            whole->pattern[whole->elements + i] = more->pattern[(size_t)i % period];
    } else if (added > 0) {
        memset(whole->pattern, 0, sizeof whole->pattern); /* Too long to spell out. */
        if (uniform && period == 1)
            whole->pattern[0] = more->pattern[0];
    }
    whole->elements += added;
}

/* Of one item. Every constructor but the struct only repeats the type that it is given. */
static struct signature describe(MPI_Datatype type)
{
    struct signature signature = {.bytes = size_of(type)};
    int integer_count;
    int address_count;
    int type_count;
    int combiner;
    PMPI_Type_get_envelope(type, &integer_count, &address_count, &type_count, &combiner);
    if (combiner == MPI_COMBINER_NAMED) {
        const char *letters = letters_of(type);
        snprintf(signature.pattern, sizeof signature.pattern, "%s", letters ? letters : "");
        signature.elements = letters ? (int64_t)strlen(letters) : 1;
        return signature;
    }

    int *integers = resize_array(NULL, (size_t)integer_count + 1, sizeof *integers);
    MPI_Aint *addresses = resize_array(NULL, (size_t)address_count + 1, sizeof *addresses);
    MPI_Datatype *types = resize_array(NULL, (size_t)type_count + 1, sizeof(MPI_Datatype));
    PMPI_Type_get_contents(type, integer_count, address_count, type_count, integers, addresses,
                           types);
    for (int i = 0; i < type_count; i++) {
        const struct signature part = describe(types[i]);
        signature.is_scattered |=
            part.is_scattered || (address_count > 1 && combiner != MPI_COMBINER_RESIZED);
        if (combiner == MPI_COMBINER_STRUCT) {
            append(&signature, &part, integers[1 + i]);
        } else if (part.bytes > 0) {
            memcpy(signature.pattern, part.pattern, sizeof signature.pattern);
            signature.elements = signature.bytes / part.bytes * part.elements;
        }
        if (types_is_derived(types[i]))
            PMPI_Type_free(&types[i]);
    }
    free(integers);
    free(addresses);
    free(types);
    return signature;
}

static MPI_Datatype *find_committed(MPI_Datatype type)
{
    for (size_t i = 0; i < committed_count; i++)
        if (committed[i] == type)
            return &committed[i];
    return NULL;
}

bool types_is_committed(MPI_Datatype type)
{
    return !types_is_derived(type) || find_committed(type);
}

struct signature types_signature(int count, MPI_Datatype type)
{
    if (count < 0)
        FAULT(NULL, "Bad argument. %s is given a count of %d.", self.call.name, count);
    if (type == MPI_DATATYPE_NULL || !type)
        FAULT("Has it been made yet, or freed already?",
              "Bad argument. %s is given a null datatype.", self.call.name);
    const bool derived = types_is_derived(type);
    if (derived && !find_committed(type))
        FAULT("Call MPI_Type_commit on it first.",
              "Bad argument. %s is given a datatype that has not been committed.", self.call.name);

    struct signature signature = describe(type);
    char name[MPI_MAX_OBJECT_NAME] = "a derived type";
    int length;
    if (!derived)
        PMPI_Type_get_name(type, name, &length);
    snprintf(signature.type, sizeof signature.type, "%.*s", NAME_SIZE - 1, name);
    signature.count = count;
    signature.bytes *= count;
    signature.elements *= count;
    if (signature.bytes > INT_MAX)
        FAULT("Is the count right?",
              "%s is given %d of %s, which is more than the checker's 2 GiB.", self.call.name,
              count, signature.type);
    return signature;
}

void types_set_committed(MPI_Datatype type)
{
    if (types_is_committed(type))
        return;
    committed = resize_array(committed, committed_count + 1, sizeof(MPI_Datatype));
    committed[committed_count++] = type;
}

void types_forget(MPI_Datatype type)
{
    MPI_Datatype *entry = find_committed(type);
    if (entry)
        *entry = committed[--committed_count];
}

const char *types_operation(MPI_Op operation)
{
    const struct {
        const char *name;
        MPI_Op operation;
    } known[] = {{NAMED(MPI_SUM)},  {NAMED(MPI_MAX)},  {NAMED(MPI_MIN)},    {NAMED(MPI_PROD)},
                 {NAMED(MPI_LAND)}, {NAMED(MPI_LOR)},  {NAMED(MPI_LXOR)},   {NAMED(MPI_BAND)},
                 {NAMED(MPI_BOR)},  {NAMED(MPI_BXOR)}, {NAMED(MPI_MAXLOC)}, {NAMED(MPI_MINLOC)}};
    if (operation == MPI_OP_NULL || !operation)
        FAULT(NULL, "Bad argument. %s is given a null operation.", self.call.name);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].operation == operation)
            return known[i].name;
    return "an operation of its own";
}
