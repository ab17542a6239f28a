/* Task 5. Finds the last axes that are contiguous in both tensors, and recurses over the rest. */
#include "broadcast.h"

#include "add.h"

struct walk {
    struct shape shape;
    ptrdiff_t a_steps[MOST_AXES];
    ptrdiff_t b_steps[MOST_AXES];
    int outer_axes;
    size_t run;
};

static size_t size_from_end(const struct shape *shape, int back)
{
    return back <= shape->rank ? shape->sizes[shape->rank - back] : 1;
}

static ptrdiff_t step_from_end(const struct tensor *tensor, int back)
{
    return size_from_end(&tensor->shape, back) == 1 ? 0
                                                    : tensor->strides[tensor->shape.rank - back];
}

bool broadcast_shape(struct shape *result, const struct shape *a, const struct shape *b)
{
    result->rank = a->rank > b->rank ? a->rank : b->rank;
    for (int back = 1; back <= result->rank; back++) {
        const size_t x = size_from_end(a, back);
        const size_t y = size_from_end(b, back);
        if (x != y && x != 1 && y != 1)
            return false;
        result->sizes[result->rank - back] = x == 1 ? y : x;
    }
    return true;
}

static float *fill(const struct walk *walk, int axis, float *sum, const float *a, const float *b)
{
    if (axis == walk->outer_axes) {
        vector_add(sum, a, b, walk->run);
        return sum + walk->run;
    }
    for (ptrdiff_t i = 0; i < (ptrdiff_t)walk->shape.sizes[axis]; i++)
        sum = fill(walk, axis + 1, sum, a + i * walk->a_steps[axis], b + i * walk->b_steps[axis]);
    return sum;
}

void broadcast_add(float *sum, const struct tensor *a, const struct tensor *b)
{
    struct walk walk = {.run = 1};
    broadcast_shape(&walk.shape, &a->shape, &b->shape);
    const int rank = walk.shape.rank;
    for (int axis = 0; axis < rank; axis++) {
        walk.a_steps[axis] = step_from_end(a, rank - axis);
        walk.b_steps[axis] = step_from_end(b, rank - axis);
    }
    for (walk.outer_axes = rank; walk.outer_axes > 0; walk.outer_axes--) {
        const int axis = walk.outer_axes - 1;
        const ptrdiff_t run = (ptrdiff_t)walk.run;
        if (walk.shape.sizes[axis] != 1 && (walk.a_steps[axis] != run || walk.b_steps[axis] != run))
            break;
        walk.run *= walk.shape.sizes[axis];
    }
    fill(&walk, 0, sum, a->data, b->data);
}
