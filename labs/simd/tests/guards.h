/* Arrays between pages that may not be touched, and reports of accesses outside them or misaligned.
 * One file of a program includes this. */
#ifndef GUARDS_H
#define GUARDS_H

#include "check.h"
#include "labkit_helpers.h"

#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <wchar.h>

enum {
    ARRAYS = 3,
    GUARD_BYTES = 64 * 1024, /* A whole number of pages, on any Linux. */
    ROOM_FLOATS = 144 * 1024,
    ROOM_BYTES = ROOM_FLOATS * 4,
    MARGIN_FLOATS = 32,
    POISON_BITS = 0x7fc0dead, /* A NaN that no input holds, and no mask. */
    LONGEST_ACTIVITY = 400
};

/* The first two put an array right against a guard page. The others leave a poisoned margin on both
 * sides, and start the arrays at different or at equal distances from a multiple of 32 bytes. */
enum placement {
    AT_END,
    AT_START,
    STAGGERED,
    ALL_OFF_BY_ONE,
    PLACEMENTS
};

static struct array {
    const char *name;
    float *room; /* With a guard on each side. */
    float *data;
    size_t count;
} arrays[ARRAYS];

static char activity[LONGEST_ACTIVITY];
static struct sigaction runners_action;

/* check_trying, with the text kept for the two reports below. */
__attribute__((format(printf, 1, 2))) static inline void start_activity(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(activity, sizeof activity, format, values);
    va_end(values);
    check_trying("%s", activity);
}

/* Adds the cause to the report, and passes the signal on to the runner, which names the line. The
 * fault is in a kernel's own loop, so no call of the C library is interrupted. */
static inline void explain_fault(int number, siginfo_t *fault, void *context)
{
    (void)context;
    for (const struct array *array = arrays; array < arrays + ARRAYS; array++) {
        const uintptr_t offset = (uintptr_t)fault->si_addr - (uintptr_t)array->room;
        if (array->room && offset - ROOM_BYTES < GUARD_BYTES)
            check_trying("%s,\nyour code went past the end of %s, which has %zu float%s.\n"
                         "A whole vector must fit in what is left of an array, even to be read",
                         activity, array->name, array->count, plural(array->count));
        else if (array->room && offset + GUARD_BYTES < GUARD_BYTES)
            check_trying("%s,\nyour code went before the start of %s, which has %zu float%s.\n"
                         "An array may be shorter than one vector",
                         activity, array->name, array->count, plural(array->count));
    }
    sigaction(number, &runners_action, NULL);
    raise(number);
}

/* -fsanitize=alignment calls this before a misaligned access. gcc and clang agree on the layout. */
struct misalignment {
    const char *file;
    uint32_t line;
    uint32_t column;
    const void *type;
    unsigned char alignment_bits;
};

void __ubsan_handle_type_mismatch_v1(const struct misalignment *access, uintptr_t address);
void __ubsan_handle_type_mismatch_v1(const struct misalignment *access, uintptr_t address)
{
    const size_t alignment = (size_t)1 << access->alignment_bits;
    check_trying("%s,\nyour code made an aligned load or store on unaligned data.\n"
                 "It needs a multiple of %zu bytes, and the address is %zu past one.\n"
                 "Use loadu and storeu, or a pointer to unaligned_t",
                 activity, alignment, (size_t)address % alignment);
    raise(SIGBUS);
}

static inline void map_rooms(void)
{
    for (int i = 0; i < ARRAYS; i++) {
        char *block = mmap(NULL, GUARD_BYTES + ROOM_BYTES + GUARD_BYTES, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        CHECK(block != MAP_FAILED &&
                  mprotect(block + GUARD_BYTES, ROOM_BYTES, PROT_READ | PROT_WRITE) == 0,
              "the test has run out of memory");
        arrays[i].room = (float *)(block + GUARD_BYTES);
    }
    const struct sigaction action = {.sa_sigaction = explain_fault,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    CHECK(sigaction(SIGSEGV, &action, &runners_action) == 0, "the test cannot watch its guards");
}

static inline size_t margin_before(const struct array *array)
{
    const size_t room = (size_t)(array->data - array->room);
    return room < MARGIN_FLOATS ? room : MARGIN_FLOATS;
}

static inline size_t margin_after(const struct array *array)
{
    const size_t room = ROOM_FLOATS - (size_t)(array->data - array->room) - array->count;
    return room < MARGIN_FLOATS ? room : MARGIN_FLOATS;
}

/* A poisoned array, which takes the place of the last one with that index. */
static inline float *place_array(int index, const char *name, size_t count,
                                 enum placement placement)
{
    if (!arrays[index].room)
        map_rooms();
    assert(count <= ROOM_FLOATS - 3 * MARGIN_FLOATS);
    const size_t starts[PLACEMENTS] = {[AT_END] = ROOM_FLOATS - count,
                                       [AT_START] = 0,
                                       [STAGGERED] = MARGIN_FLOATS + (count + 3UL * index) % 8,
                                       [ALL_OFF_BY_ONE] = MARGIN_FLOATS + 1};
    struct array *array = &arrays[index];
    *array = (struct array){name, array->room, array->room + starts[placement], count};
    static_assert(sizeof(wchar_t) == sizeof(float), "wmemset fills floats");
    wmemset((wchar_t *)(array->data - margin_before(array)), POISON_BITS,
            margin_before(array) + count + margin_after(array));
    return array->data;
}

static inline bool is_poison(const float *floats, size_t count)
{
    const wchar_t *words = (const wchar_t *)floats;
    return count == 0 || (*words == POISON_BITS && wmemcmp(words, words + 1, count - 1) == 0);
}

static inline void check_margins(int index)
{
    const struct array *array = &arrays[index];
    CHECK(is_poison(array->data + array->count, margin_after(array)),
          "%s has %zu float%s, but your code wrote past the end of it.", array->name, array->count,
          plural(array->count));
    CHECK(is_poison(array->data - margin_before(array), margin_before(array)),
          "Your code wrote before the start of %s.", array->name);
}

#endif
