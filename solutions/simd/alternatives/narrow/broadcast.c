/* Finds the longest contiguous run at the end, and works out each run's start by division. */
#include "broadcast.h"

#include "add.h"

static struct tensor padded(const struct tensor *tensor, int rank)
{
    struct tensor result = {.data = tensor->data, .shape.rank = rank};
    for (int axis = 0; axis < rank; axis++) {
        const int own = axis - (rank - tensor->shape.rank);
        result.shape.sizes[axis] = own < 0 ? 1 : tensor->shape.sizes[own];
        result.strides[axis] = result.shape.sizes[axis] == 1 ? 0 : tensor->strides[own];
    }
    return result;
}

bool broadcast_shape(struct shape *result, const struct shape *a, const struct shape *b)
{
    const struct shape *shorter = a->rank < b->rank ? a : b;
    *result = *(shorter == a ? b : a);
    size_t *sizes = result->sizes + result->rank - shorter->rank;
    for (int axis = 0; axis < shorter->rank; axis++) {
        if (sizes[axis] == 1)
            sizes[axis] = shorter->sizes[axis];
        else if (shorter->sizes[axis] != 1 && shorter->sizes[axis] != sizes[axis])
            return false;
    }
    return true;
}

void broadcast_add(float *sum, const struct tensor *a, const struct tensor *b)
{
    struct shape shape;
    if (!broadcast_shape(&shape, &a->shape, &b->shape))
        return;
    const struct tensor left = padded(a, shape.rank), right = padded(b, shape.rank);
    size_t run = 1, runs = 1;
    int outer = shape.rank;
    for (; outer > 0; run *= shape.sizes[--outer])
        if (shape.sizes[outer - 1] != 1 && (left.strides[outer - 1] != (ptrdiff_t)run ||
                                            right.strides[outer - 1] != (ptrdiff_t)run))
            break;
    for (int axis = 0; axis < outer; axis++)
        runs *= shape.sizes[axis];

    for (size_t number = 0; number < runs; number++) {
        const float *in_a = a->data, *in_b = b->data;
        size_t rest = number;
        for (int axis = outer - 1; axis >= 0; rest /= shape.sizes[axis--]) {
            in_a += (ptrdiff_t)(rest % shape.sizes[axis]) * left.strides[axis];
            in_b += (ptrdiff_t)(rest % shape.sizes[axis]) * right.strides[axis];
        }
        vector_add(sum + number * run, in_a, in_b, run);
    }
}
