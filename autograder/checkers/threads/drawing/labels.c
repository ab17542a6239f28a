/* Finds each name once, since a long run asks for the same few a million times. */
#include "labels.h"

#include "checkers/core/sanitizer/sanitizer.h"
#include "lib/symbols.h"

#include <ctype.h>
#include <errno.h>
#include <semaphore.h>
#include <stdio.h>

#define CRITICAL_PREFIX ".gomp_critical_user_"

enum {
    LABEL_BITS = 12,
    LABEL_SLOTS = 1 << LABEL_BITS,
    MAX_NAME_SHOWN = 16
};

struct label {
    const void *key;
    char text[LABEL_SIZE];
};

static struct known_labels {
    unsigned count;
    unsigned numbered[OBJECT_ONCE + 1]; /* By kind. Atomics count as OBJECT_NONE. */
    struct label slots[LABEL_SLOTS];
} * known;

/* `size` is that of the program's variable. gcc gives a critical section a pointer. */
static const struct {
    const char *word;
    size_t size;
} kinds[] = {[OBJECT_NONE] = {"atomic", 1},
             [OBJECT_MUTEX] = {"mutex", sizeof(pthread_mutex_t)},
             [OBJECT_SPINLOCK] = {"spinlock", sizeof(pthread_spinlock_t)},
             [OBJECT_CRITICAL] = {"critical", sizeof(void *)},
             [OBJECT_OPENMP_LOCK] = {"lock", sizeof(int)},
             [OBJECT_RWLOCK] = {"rwlock", sizeof(pthread_rwlock_t)},
             [OBJECT_SEMAPHORE] = {"sem", sizeof(sem_t)},
             [OBJECT_CONDITION] = {"cond", sizeof(pthread_cond_t)},
             [OBJECT_BARRIER] = {"barrier", sizeof(pthread_barrier_t)},
             [OBJECT_ONCE] = {"once flag", sizeof(pthread_once_t)}};

void labels_restart(void)
{
    if (!known)
        known = reserve_for_test(NULL, sizeof *known);
    else if (known->count > 0)
        memset(known, 0, sizeof *known);
}

static struct variable find_variable(uintptr_t address)
{
    static struct symbol_table program;
    if (context_stack_owner((const void *)address) != NO_STACK)
        return sanitizer_find_local(address);
    const int saved_errno = errno; /* It is the program's. */
    const bool is_open = program.file || symbols_open(&program, "/proc/self/exe");
    errno = saved_errno;
    for (size_t i = 0; is_open && i < program.count; i++) {
        const ElfW(Sym) *symbol = &program.entries[i];
        if (ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT &&
            address - symbol->st_value < symbol->st_size)
            return (struct variable){program.strings + symbol->st_name, symbol->st_value,
                                     symbol->st_size};
    }
    return (struct variable){0};
}

/* Without what the compiler has added. 0 for a variable of the compiler's own. */
static int name_length(struct variable variable)
{
    int length = 0;
    while (variable.name && length < MAX_NAME_SHOWN &&
           (isalnum((unsigned char)variable.name[length]) || variable.name[length] == '_'))
        length++;
    return length;
}

bool labels_name_variable(char label[LABEL_SIZE], uintptr_t address)
{
    const struct variable variable = find_variable(address);
    const int length = name_length(variable);
    if (length > 0)
        snprintf(label, LABEL_SIZE, address == variable.start ? "%.*s" : "%.*s+%zu", length,
                 variable.name, (size_t)(address - variable.start));
    return length > 0;
}

/* Types are not known here. A structure gives itself away by its size, or by what else it holds. */
static bool is_array_of(struct variable variable, const struct object *object)
{
    const size_t size = kinds[object->kind].size;
    const size_t offset = (uintptr_t)object->address - variable.start;
    if (variable.size % size != 0 || offset % size != 0)
        return false;
    bool has_several = offset > 0 || (variable.size > size && size > sizeof(void *));
    for (uint32_t i = 0; i < model.object_count; i++) {
        const struct object *other = &model.objects[i];
        if ((uintptr_t)other->address - variable.start >= variable.size)
            continue;
        if (other->kind != object->kind)
            return false;
        has_several |= other->address != object->address;
    }
    return has_several;
}

static bool name_object(char label[LABEL_SIZE], const struct object *object)
{
    const struct variable variable = find_variable((uintptr_t)object->address);
    const size_t offset = (uintptr_t)object->address - variable.start;
    const int length = name_length(variable);
    if (object->kind == OBJECT_CRITICAL) {
        if (variable.name && text_starts_with(variable.name, CRITICAL_PREFIX))
            snprintf(label, LABEL_SIZE, "critical(%s)", variable.name + strlen(CRITICAL_PREFIX));
        else
            snprintf(label, LABEL_SIZE, "%s", model.self->call);
        return true;
    }
    if (length == 0)
        return false;
    const bool is_array = is_array_of(variable, object);
    snprintf(label, LABEL_SIZE, is_array ? "%.*s[%zu]" : "%.*s", length, variable.name,
             offset / kinds[object->kind].size);
    return is_array || offset == 0;
}

/* Letters come first, since a value may follow the label. */
static void name_by_kind(char label[LABEL_SIZE], enum object_kind kind)
{
    const unsigned index = known->numbered[kind]++;
    if (index <= 'Z' - 'A')
        snprintf(label, LABEL_SIZE, "%s %c", kinds[kind].word, 'A' + index);
    else
        snprintf(label, LABEL_SIZE, "%s #%u", kinds[kind].word, index + 1);
}

/* `object` is NULL for an atomic variable. */
static const char *label_of(const void *key, const struct object *object)
{
    const enum object_kind kind = object ? object->kind : OBJECT_NONE;
    size_t slot = (uintptr_t)key * 0x9e3779b97f4a7c15U >> (64 - LABEL_BITS);
    while (known->slots[slot].key && known->slots[slot].key != key)
        slot = (slot + 1) % LABEL_SLOTS;
    struct label *label = &known->slots[slot];
    if (label->key)
        return label->text;
    if (known->count == LABEL_SLOTS / 2)
        return kinds[kind].word;
    known->count++;
    label->key = key;
    if (object ? !name_object(label->text, object)
               : !labels_name_variable(label->text, (uintptr_t)key))
        name_by_kind(label->text, kind);
    return label->text;
}

const char *labels_object(const struct object *object)
{
    return object->name[0] != '\0' ? object->name : label_of(object, object);
}

const char *labels_atomic(const void *address)
{
    return label_of(address, NULL);
}
