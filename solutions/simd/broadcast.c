/* Task 5. A step of 0 repeats an element, so nothing is copied to make the shapes agree. */
#include "broadcast.h"

#include "add.h"

/* An axis of the sum, and how far each tensor moves along it. */
struct axis {
    size_t size;
    ptrdiff_t a_step;
    ptrdiff_t b_step;
};

/* Axes are counted from the end here: the last is 1 back. */
static size_t size_at(const struct shape *shape, int back)
{
    return back <= shape->rank ? shape->sizes[shape->rank - back] : 1;
}

static ptrdiff_t step_at(const struct tensor *tensor, int back)
{
    return size_at(&tensor->shape, back) == 1 ? 0 : tensor->strides[tensor->shape.rank - back];
}

bool broadcast_shape(struct shape *result, const struct shape *a, const struct shape *b)
{
    result->rank = a->rank > b->rank ? a->rank : b->rank;
    for (int back = 1; back <= result->rank; back++) {
        const size_t of_a = size_at(a, back), of_b = size_at(b, back);
        if (of_a != of_b && of_a != 1 && of_b != 1)
            return false;
        /* Not the larger of the two: 1 and 0 give 0. */
        result->sizes[result->rank - back] = of_a == 1 ? of_b : of_a;
    }
    return true;
}

/* Whether one step along outer takes both tensors just where the whole of inner leaves off. */
static bool continues(struct axis outer, struct axis inner)
{
    return outer.a_step == inner.a_step * (ptrdiff_t)inner.size &&
           outer.b_step == inner.b_step * (ptrdiff_t)inner.size;
}

static inline void add_row(float *sum, const float *a, const float *b, struct axis axis)
{
    if (axis.a_step == 1 && axis.b_step == 1)
        vector_add(sum, a, b, axis.size);
    else
        for (ptrdiff_t i = 0; i < (ptrdiff_t)axis.size; i++)
            sum[i] = a[i * axis.a_step] + b[i * axis.b_step];
}

/* Fills the block that axes[level] and all inside it span, and returns where that ends. */
static float *add_block(float *sum, const float *a, const float *b, const struct axis *axes,
                        int level)
{
    const struct axis axis = axes[level];
    if (level == 0) {
        add_row(sum, a, b, axis);
        return sum + axis.size;
    }
    for (ptrdiff_t i = 0; i < (ptrdiff_t)axis.size; i++)
        sum = add_block(sum, a + i * axis.a_step, b + i * axis.b_step, axes, level - 1);
    return sum;
}

void broadcast_add(float *sum, const struct tensor *a, const struct tensor *b)
{
    /* Innermost first, and as few and as long as they can be. The first starts as one element, so
     * rank 0 needs no case of its own. */
    struct axis axes[MOST_AXES];
    axes[0] = (struct axis){1, 0, 0};
    int top = 0;
    for (int back = 1; back <= a->shape.rank || back <= b->shape.rank; back++) {
        const size_t of_a = size_at(&a->shape, back), of_b = size_at(&b->shape, back);
        const struct axis axis = {of_a == 1 ? of_b : of_a, step_at(a, back), step_at(b, back)};
        if (axes[top].size == 1)
            axes[top] = axis;
        else if (axis.size == 1 || continues(axis, axes[top]))
            axes[top].size *= axis.size;
        else
            axes[++top] = axis;
    }
    /* A row in L1 takes so little time that the way into the recursion would show. */
    if (top == 0)
        add_row(sum, a->data, b->data, axes[0]);
    else
        add_block(sum, a->data, b->data, axes, top);
}
