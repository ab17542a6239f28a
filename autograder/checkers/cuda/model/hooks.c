/* What g++'s sanitizers call, and the library calls that compile.sh points here. */
#include "accesses.h"
#include "fault.h"

#include <stdlib.h>
#include <string.h>

#define ACCESS(address, size, stores)                                                              \
    accesses_check(address, size, (stores) ? ACCESS_WRITE : ACCESS_READ, CALLER)
ACCESS_HOOKS(ACCESS)

#define VOLATILE_ACCESS(address, size, stores)                                                     \
    accesses_check(address, size, (stores) ? ACCESS_VOLATILE_WRITE : ACCESS_VOLATILE_READ, CALLER)
#define VOLATILE_HOOKS(size)                                                                       \
    SIZED_HOOK(volatile_read, size, VOLATILE_ACCESS, false)                                        \
    SIZED_HOOK(volatile_write, size, VOLATILE_ACCESS, true)
VOLATILE_HOOKS(1)
VOLATILE_HOOKS(2)
VOLATILE_HOOKS(4)
VOLATILE_HOOKS(8)
VOLATILE_HOOKS(16)

HOOK(void, __tsan_vptr_update, const void *address, const void *table)
{
    (void)table;
    accesses_check(address, sizeof table, ACCESS_WRITE, CALLER);
}

HOOK(void *, wrapped_memmove, void *to, const void *from, size_t size)
{
    accesses_check(from, size, ACCESS_READ, CALLER);
    accesses_check(to, size, ACCESS_WRITE, CALLER);
    return memmove(to, from, size);
}
void *wrapped_memcpy(void *to, const void *from, size_t size)
    __attribute__((alias("wrapped_memmove")));

HOOK(void *, wrapped_memset, void *to, int value, size_t size)
{
    accesses_check(to, size, ACCESS_WRITE, CALLER);
    return memset(to, value, size);
}

HOOK(void, wrapped_free, void *pointer)
{
    const struct region *region = regions_find((uintptr_t)pointer);
    if (region && region->allocated_at)
        fault_at(CALLER, "Bad pointer. free is given memory that needs %s.",
                 region->space == LABKIT_PINNED ? "cudaFreeHost" : "cudaFree");
    free(pointer);
}

/* UndefinedBehaviorSanitizer's descriptions of a failed check. */
struct type {
    uint16_t kind;
    uint16_t details; /* For an integer, the lowest bit says that it is signed. */
    char name[];
};

struct location {
    const char *file;
    uint32_t line;
    uint32_t column;
};

struct index_check {
    struct location location;
    const struct type *array;
    const struct type *index;
};

struct pointer_check {
    struct location location;
    const struct type *type;
    unsigned char alignment_bits;
};

struct shift_check {
    struct location location;
    const struct type *value;
    const struct type *distance;
};

static struct text describe(const char *heading, const char *what, code_t code)
{
    struct text text = {0};
    text_printf(&text, "%s. Here ", heading);
    if (gpu.lane)
        fault_add_thread(&text, gpu.lane->number);
    text_printf(&text, "%s %s:\n", gpu.lane ? "" : "the host", what);
    fault_add_line(&text, code);
    return text;
}

static _Noreturn void fail_check(const char *heading, const char *what, code_t code)
{
    const struct text text = describe(heading, what, code);
    fault(&text);
}

static unsigned bits_of(const struct type *type)
{
    return 1U << (type->details >> 1);
}

static long value_of(const struct type *type, uintptr_t bits)
{
    const unsigned spare = bits_of(type) < 64 ? 64 - bits_of(type) : 0;
    return type->details & 1 ? (long)(bits << spare) >> spare : (long)bits;
}

HOOK(void, wrapped___assert_fail, const char *condition)
{
    fail_check("Failed assert", text_format("finds that %s is false", condition), CALLER);
}

void labkit_cuda_trap(void)
{
    fail_check("Trap", "calls __trap", CALLER);
}

HOOK(void, __ubsan_handle_out_of_bounds, const struct index_check *check, uintptr_t index)
{
    fail_check("Out of bounds",
               text_format("uses the index %ld in an array of type %s",
                           value_of(check->index, index), check->array->name),
               CALLER);
}

/* As in (1u << lanes) - 1. It often works on a GPU, which shifts every bit out; a CPU does not. */
HOOK(void, __ubsan_handle_shift_out_of_bounds, const struct shift_check *check, uintptr_t value,
     uintptr_t distance)
{
    (void)value;
    if (!gpu.lane)
        return;
    char *what = text_format("shifts a value of %u bits by %ld", bits_of(check->value),
                             value_of(check->distance, distance));
    struct text text = describe("Undefined shift", what, CALLER);
    text_add(&text, "C++ gives that no meaning, and a GPU and a CPU differ. Use a wider type, or "
                    "test the distance first.\n");
    fault_beyond_model(&text);
}

/* The host's processor does not mind. */
HOOK(void, __ubsan_handle_type_mismatch_v1, const struct pointer_check *check, uintptr_t address)
{
    if (!gpu.lane)
        return;
    const uintptr_t alignment = (uintptr_t)1 << check->alignment_bits;
    fail_check("Misaligned address",
               text_format("uses a %s that lies %zu bytes past a multiple of %zu",
                           check->type->name, (size_t)(address % alignment), (size_t)alignment),
               CALLER);
}

HOOK(void, __ubsan_handle_divrem_overflow, void)
{
    fail_check("Division by zero", "divides an integer by 0", CALLER);
}
