/* The result of each atomic operation. */
#include "atomics.h"

#include <stdbool.h>
#include <stdint.h>

/* All of the kit's targets put the low bytes first. */
union number {
    labkit_bits bits;
    float single;
    double twice;
};

static double real_of(union number value, size_t size)
{
    return size == sizeof value.single ? value.single : value.twice;
}

static bool is_less(labkit_bits left, labkit_bits right, enum labkit_number number, size_t size)
{
    if (number == LABKIT_FLOATING)
        return real_of((union number){left}, size) < real_of((union number){right}, size);
    const size_t spare = 8 * (sizeof left - size);
    return number == LABKIT_UNSIGNED ? left < right
                                     : (int64_t)(left << spare) < (int64_t)(right << spare);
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

labkit_bits atomics_combine(enum labkit_atomic operation, enum labkit_number number, size_t size,
                            labkit_bits old, labkit_bits operand)
{
    switch (operation) {
    case LABKIT_ADD:
        return sum((union number){old}, (union number){operand}, number, size);
    case LABKIT_SUBTRACT:
        operand = number == LABKIT_FLOATING ? operand ^ 1ULL << (8 * size - 1) : -operand;
        return sum((union number){old}, (union number){operand}, number, size);
    case LABKIT_MINIMUM:
        return is_less(operand, old, number, size) ? operand : old;
    case LABKIT_MAXIMUM:
        return is_less(old, operand, number, size) ? operand : old;
    case LABKIT_AND:
        return old & operand;
    case LABKIT_OR:
        return old | operand;
    case LABKIT_XOR:
        return old ^ operand;
    case LABKIT_INCREMENT:
        return old >= operand ? 0 : old + 1;
    case LABKIT_DECREMENT:
        return old == 0 || old > operand ? operand : old - 1;
    default:
        return operand;
    }
}
