/* How the tests call broadcast_add, and what they expect. */
#ifndef BROADCASTING_H
#define BROADCASTING_H

#include "broadcast.h"
#include "trial.h"

/* steps was worked out on paper: how far the operand's element moves along each axis of the sum. */
struct operand {
    struct shape shape;
    ptrdiff_t strides[MOST_AXES];
    ptrdiff_t steps[MOST_AXES];
};

struct addition {
    const char *about;
    struct shape result;
    struct operand operands[OUTPUT];
};

/* The additions whose cost is measured. */
static const struct addition LONG_ROWS = {
    "a matrix and a row",
    {2, {10, 1003}},
    {{{2, {10, 1003}}, {1003, 1}, {1003, 1}}, {{1, {1003}}, {1}, {0, 1}}}};
static const struct addition SHORT_AXES = {"both are contiguous",
                                           {4, {1667, 2, 1, 3}},
                                           {{{4, {1667, 2, 1, 3}}, {6, 3, 3, 1}, {6, 3, 0, 1}},
                                            {{4, {1667, 2, 1, 3}}, {6, 3, 7, 1}, {6, 3, 0, 1}}}};

struct call {
    const struct addition *addition;
    struct tensor tensors[OUTPUT];
    float *sum;
    size_t count;
};

struct words {
    char text[100];
};

static inline struct words shape_words(const struct shape *shape)
{
    struct words words = {"("};
    for (int axis = 0; axis < shape->rank && axis < MOST_AXES; axis++) {
        const size_t used = strlen(words.text);
        snprintf(words.text + used, sizeof words.text - used - 1, "%s%zu", axis > 0 ? "," : "",
                 shape->sizes[axis]);
    }
    words.text[strlen(words.text)] = ')';
    return words;
}

static inline size_t elements_of(const struct shape *shape)
{
    size_t count = 1;
    for (int axis = 0; axis < shape->rank; axis++)
        count *= shape->sizes[axis];
    return count;
}

/* The array reaches from the operand's lowest element to its highest, and no further. */
static inline struct tensor place_tensor(int index, const struct operand *operand,
                                         enum placement placement)
{
    ptrdiff_t lowest = 0, highest = 0;
    const bool is_empty = elements_of(&operand->shape) == 0;
    for (int axis = 0; axis < operand->shape.rank && !is_empty; axis++) {
        const ptrdiff_t reach =
            (ptrdiff_t)(operand->shape.sizes[axis] - 1) * operand->strides[axis];
        *(reach < 0 ? &lowest : &highest) += reach;
    }
    const size_t count = is_empty ? 0 : (size_t)(highest - lowest + 1);
    float *array = place_array(index, index == 0 ? "a" : "b", count, placement);
    struct generator numbers = {check_seed() + (uint64_t)index};
    for (size_t i = 0; i < count; i++)
        array[i] = (float)generator_below(&numbers, 100000);

    struct tensor tensor = {.data = array - lowest, .shape = operand->shape};
    memcpy(tensor.strides, operand->strides, sizeof tensor.strides);
    return tensor;
}

static inline struct call call_start(const struct addition *addition, enum placement placement)
{
    start_activity("adding shapes %s and %s: %s", shape_words(&addition->operands[0].shape).text,
                   shape_words(&addition->operands[1].shape).text, addition->about);
    struct call call = {.addition = addition, .count = elements_of(&addition->result)};
    for (int i = 0; i < OUTPUT; i++)
        call.tensors[i] = place_tensor(i, &addition->operands[i], placement);
    call.sum = place_array(OUTPUT, "sum", call.count, placement);
    return call;
}

static inline void call_broadcast(void *argument)
{
    const struct call *call = argument;
    broadcast_add(call->sum, &call->tensors[0], &call->tensors[1]);
}

static inline const char *diagnose_element(const float *got)
{
    return isnan(*got) ? "\nIt was never set, or comes from outside a tensor."
                       : "\nCheck how far each tensor steps along each axis.";
}

static inline void call_finish(const struct call *call)
{
    for (int i = 0; i < ARRAYS; i++)
        check_margins(i);
    const struct addition *addition = call->addition;
    for (size_t i = 0; i < call->count; i++) {
        ptrdiff_t in_a = 0, in_b = 0;
        size_t rest = i;
        for (int axis = addition->result.rank - 1; axis >= 0; axis--) {
            const ptrdiff_t index = (ptrdiff_t)(rest % addition->result.sizes[axis]);
            rest /= addition->result.sizes[axis];
            in_a += index * addition->operands[0].steps[axis];
            in_b += index * addition->operands[1].steps[axis];
        }
        const float expected = call->tensors[0].data[in_a] + call->tensors[1].data[in_b];
        CHECK(call->sum[i] == expected,
              "sum[%zu] should be a->data[%td] + b->data[%td] = %g, but is %g.%s", i, in_a, in_b,
              expected, call->sum[i], diagnose_element(&call->sum[i]));
    }
}

#endif
