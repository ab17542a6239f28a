/* CUDA's atomic functions. Only one lane runs at a time, so each is a plain update. */
#include "atomics.h"

#include "accesses.h"
#include "describe.h"
#include "lanes.h"

#include <string.h>

/* All of the kit's targets put the low bytes first. */
union number {
    labkit_bits bits;
    int32_t narrow;
    int64_t wide;
    float single;
    double twice;
};

static bool is_less(union number left, union number right, enum labkit_number number, size_t size)
{
    if (number == LABKIT_UNSIGNED)
        return left.bits < right.bits;
    return size == sizeof left.narrow ? left.narrow < right.narrow : left.wide < right.wide;
}

static labkit_bits sum(union number left, union number right, enum labkit_number number,
                       size_t size)
{
    if (number != LABKIT_FLOATING)
        left.bits += right.bits;
    else if (size == sizeof left.single)
        left.single += right.single;
    else
        left.twice += right.twice;
    return left.bits;
}

static labkit_bits result_of(enum labkit_atomic operation, enum labkit_number number, size_t size,
                             union number old, union number operand)
{
    switch (operation) {
    case LABKIT_ADD:
        return sum(old, operand, number, size);
    case LABKIT_SUBTRACT:
        return old.bits - operand.bits;
    case LABKIT_MINIMUM:
        return is_less(operand, old, number, size) ? operand.bits : old.bits;
    case LABKIT_MAXIMUM:
        return is_less(old, operand, number, size) ? operand.bits : old.bits;
    case LABKIT_AND:
        return old.bits & operand.bits;
    case LABKIT_OR:
        return old.bits | operand.bits;
    case LABKIT_XOR:
        return old.bits ^ operand.bits;
    case LABKIT_INCREMENT:
        return old.bits >= operand.bits ? 0 : old.bits + 1;
    case LABKIT_DECREMENT:
        return old.bits == 0 || old.bits > operand.bits ? operand.bits : old.bits - 1;
    default:
        return operand.bits;
    }
}

uint32_t atomics_combine(enum labkit_atomic operation, enum labkit_number number, uint32_t left,
                         uint32_t right)
{
    return (uint32_t)result_of(operation, number, sizeof left, (union number){left},
                               (union number){right});
}

static enum access access_of(enum labkit_atomic operation)
{
    switch (operation) {
    case LABKIT_EXCHANGE:
        return ACCESS_SWAP;
    case LABKIT_MINIMUM:
    case LABKIT_MAXIMUM:
    case LABKIT_AND:
    case LABKIT_OR:
    case LABKIT_COMPARE:
        return ACCESS_TRY;
    default:
        return ACCESS_ATOMIC;
    }
}

labkit_bits labkit_cuda_atomic(enum labkit_atomic operation, enum labkit_number number, void *place,
                               size_t size, labkit_bits operand, labkit_bits expected)
{
    if (lane_owns(lane_calling(CALLER, "an atomic function"), (uintptr_t)place))
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "An atomic function is given a local variable. Each thread has its own, "
                 "and a GPU allows atomics only on global and shared memory.");
    if ((uintptr_t)place % size != 0)
        RAISE_AT(FINDING_MEMORY, CALLER,
                 "Misaligned address. An atomic on %zu bytes needs a multiple of %zu.", size, size);
    accesses_check(place, size, access_of(operation), CALLER);
    union number old = {0};
    memcpy(&old, place, size);
    if (operation != LABKIT_COMPARE || old.bits == expected) {
        const labkit_bits result = result_of(operation, number, size, old, (union number){operand});
        memcpy(place, &result, size);
    }
    const bool changed = memcmp(place, &old, size) != 0;
    if (changed)
        gpu.steps_at_store = gpu.steps;
    lane_poll(CALLER, changed ? 0 : (uintptr_t)place);
    return old.bits;
}
