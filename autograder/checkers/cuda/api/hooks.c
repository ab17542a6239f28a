/* What g++'s sanitizers call, and the library calls that the compile driver points here. */
#include "checkers/core/libc/atomics.h"
#include "checkers/cuda/execution/accesses.h"
#include "checkers/cuda/state/regions.h"

#include <stdlib.h>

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

/* The C++ library's atomics, as in std::shared_ptr. The host has one thread, so each is a plain
 * update. */
atomic_value_t atomic_perform(struct atomic_request *request, const void *caller, const void *frame)
{
    (void)caller, (void)frame;
    return atomic_carry_out(request);
}

HOOK(void, __tsan_atomic_thread_fence, void)
{
}

HOOK(void, wrapped_free, void *pointer)
{
    const struct region *region = regions_find((uintptr_t)pointer);
    if (region && !region_is_variable(region))
        RAISE_AT(FINDING_MEMORY, CALLER, "Bad pointer. free is given memory that needs %s.",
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
    RAISE_AT(FINDING_EXIT, CALLER,
             "Failed assert. Here %s finds that %s is false:", describe_running(), condition);
}

HOOK(void, __ubsan_handle_out_of_bounds, const struct index_check *check, uintptr_t index)
{
    RAISE_AT(FINDING_MEMORY, CALLER,
             "Out of bounds. Here %s uses the index %ld in an array of type %s:",
             describe_running(), value_of(check->index, index), check->array->name);
}

/* As in (1u << lanes) - 1. It often works on a GPU, which shifts every bit out; a CPU does not. */
HOOK(void, __ubsan_handle_shift_out_of_bounds, const struct shift_check *check, uintptr_t value,
     uintptr_t distance)
{
    (void)value;
    if (gpu.lane)
        fault_raise(FINDING_LIMIT,
                    "Undefined shift. Here %s shifts a value of %u bits by %ld:\n%s"
                    "C++ gives that no meaning, and a GPU and a CPU differ. Use a wider type, or "
                    "test the distance first.\n",
                    describe_running(), bits_of(check->value), value_of(check->distance, distance),
                    mark_line(CALLER));
}

/* The host's processor does not mind. */
HOOK(void, __ubsan_handle_type_mismatch_v1, const struct pointer_check *check, uintptr_t address)
{
    if (!gpu.lane)
        return;
    const uintptr_t alignment = (uintptr_t)1 << check->alignment_bits;
    RAISE_AT(FINDING_MEMORY, CALLER,
             "Misaligned address. Here %s uses a %s that lies %zu bytes past a multiple of %zu:",
             describe_running(), check->type->name, (size_t)(address % alignment),
             (size_t)alignment);
}

HOOK(void, __ubsan_handle_divrem_overflow, void)
{
    RAISE_AT(FINDING_CRASH, CALLER,
             "Division by zero. Here %s divides an integer by 0:", describe_running());
}
