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

static bool is_less(labkit_bits left, labkit_bits right, enum labkit_number number, size_t size)
{
    if (number == LABKIT_UNSIGNED)
        return left < right;
    return size == sizeof(int32_t) ? (int32_t)left < (int32_t)right
                                   : (int64_t)left < (int64_t)right;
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
        return old - operand;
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
