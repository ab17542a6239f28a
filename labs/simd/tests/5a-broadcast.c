/* The results of broadcast_shape and broadcast_add. */
#include "broadcasting.h"
#include "results.h"

TASK(5);
CHECKER(plain);

static const struct addition additions[] = {
    {"a column and a stack of rows, so each has an axis of size 1 that needs stride 0",
     {3, {3, 2, 4}},
     {{{2, {2, 1}}, {1, 1}, {0, 1, 0}}, {{3, {3, 1, 4}}, {4, 4, 1}, {4, 0, 1}}}},
    {"two plain arrays", {1, {13}}, {{{1, {13}}, {1}, {1}}, {{1, {13}}, {1}, {1}}}},
    {"two single numbers", {0}, {{.shape = {0}}, {.shape = {0}}}},
    {"a single number and a matrix",
     {2, {3, 11}},
     {{.shape = {0}}, {{2, {3, 11}}, {11, 1}, {11, 1}}}},
    {"a square and a row, which goes with its last axis",
     {2, {9, 9}},
     {{{2, {9, 9}}, {9, 1}, {9, 1}}, {{1, {9}}, {1}, {0, 1}}}},
    {"b is transposed, with strides (1,5)",
     {2, {5, 9}},
     {{{2, {5, 9}}, {9, 1}, {9, 1}}, {{2, {5, 9}}, {1, 5}, {1, 5}}}},
    {"a has gaps between its rows, with strides (14,1)",
     {2, {4, 10}},
     {{{2, {4, 10}}, {14, 1}, {14, 1}}, {{2, {4, 10}}, {10, 1}, {10, 1}}}},
    {"b has gaps between its rows, with strides (12,1)",
     {2, {4, 10}},
     {{{2, {4, 10}}, {10, 1}, {10, 1}}, {{2, {4, 10}}, {12, 1}, {12, 1}}}},
    {"a runs backwards, with strides (-10,-1), and b has strides (0,2)",
     {2, {3, 10}},
     {{{2, {3, 10}}, {-10, -1}, {-10, -1}}, {{2, {3, 10}}, {0, 2}, {0, 2}}}},
    {"the axes of size 1 have odd strides",
     {4, {2, 1, 17, 1}},
     {{{4, {2, 1, 17, 1}}, {17, -3, 1, 7}, {17, 0, 1, 0}}, {{2, {17, 1}}, {1, 5}, {0, 0, 1, 0}}}},
    {"the sum has no elements", {2, {0, 9}}, {{{2, {0, 1}}, {1, 1}, {0}}, {{1, {9}}, {1}, {0}}}},
    {"the last axis is empty", {2, {3, 0}}, {{{2, {3, 1}}, {1, 1}, {0}}, {{1, {0}}, {1}, {0}}}},
    {"the tensors take turns to repeat",
     {6, {2, 3, 2, 2, 3, 2}},
     {{{6, {2, 1, 2, 1, 3, 1}}, {6, 6, 3, 3, 1, 1}, {6, 0, 3, 0, 1, 0}},
      {{5, {3, 1, 2, 1, 2}}, {4, 4, 2, 2, 1}, {0, 4, 0, 2, 0, 1}}}},
    {"the highest rank",
     {MOST_AXES, {2, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 1, 5}},
     {{{1, {5}}, {1}, {[15] = 1}},
      {{MOST_AXES, {2, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 1, 1}},
       {[0] = 3, [7] = 1},
       {[0] = 3, [7] = 1}}}},
};

/* expected is NULL if the shapes do not broadcast. */
static void check_shape(const struct shape *a, const struct shape *b, const struct shape *expected)
{
    check_trying("broadcasting shapes %s and %s", shape_words(a).text, shape_words(b).text);
    struct shape got;
    memset(&got, 1, sizeof got);
    const bool fits = broadcast_shape(&got, a, b);
    if (!expected) {
        CHECK(!fits, "It returned true, but lined up at their last axes, two sizes clash.");
        return;
    }
    CHECK(fits, "Expected %s, but it returned false. Do you line the shapes up at their last axes?",
          shape_words(expected).text);
    CHECK(got.rank == expected->rank, "Expected rank %d, got %d.", expected->rank, got.rank);
    CHECK(memcmp(got.sizes, expected->sizes, (size_t)got.rank * sizeof *got.sizes) == 0,
          "Expected %s, got %s.", shape_words(expected).text, shape_words(&got).text);
}

TEST(broadcast_shapes, 0, "shapes are matched from their last axes (stretch)")
{
    for (size_t i = 0; i < sizeof additions / sizeof *additions; i++) {
        const struct operand *operands = additions[i].operands;
        check_shape(&operands[0].shape, &operands[1].shape, &additions[i].result);
        check_shape(&operands[1].shape, &operands[0].shape, &additions[i].result);
    }
    static const struct shape clashes[][2] = {{{1, {3}}, {1, {4}}},
                                              {{2, {3, 4}}, {1, {3}}},
                                              {{1, {0}}, {1, {2}}},
                                              {{3, {2, 5, 4}}, {3, {4, 1, 4}}}};
    for (size_t i = 0; i < sizeof clashes / sizeof *clashes; i++) {
        check_shape(&clashes[i][0], &clashes[i][1], NULL);
        check_shape(&clashes[i][1], &clashes[i][0], NULL);
    }
    const struct shape huge = {1, {HUGE_COUNT}};
    check_shape(&huge, &(struct shape){1, {1}}, &huge);
    check_shape(&huge, &(struct shape){1, {10}}, NULL);
}

static void check_addition(const struct addition *addition)
{
    /* With margins first, since a wrong element tells more than a crash. */
    static const enum placement placements[] = {STAGGERED, AT_END, AT_START};
    const struct addition swapped = {"the addition before, with a and b exchanged",
                                     addition->result,
                                     {addition->operands[1], addition->operands[0]}};
    for (int i = 0; i <= COUNT(placements); i++) {
        struct call call = i < COUNT(placements) ? call_start(addition, placements[i])
                                                 : call_start(&swapped, STAGGERED);
        call_broadcast(&call);
        call_finish(&call);
    }
}

static void check_all_axes(void)
{
    struct addition addition = {
        .about = "the tensors take turns along all the axes, so that none merge"};
    addition.result.rank = addition.operands[0].shape.rank = addition.operands[1].shape.rank =
        MOST_AXES;
    for (int axis = 0; axis < MOST_AXES; axis++) {
        struct operand *moving = &addition.operands[axis % 2];
        addition.result.sizes[axis] = moving->shape.sizes[axis] = 2;
        moving->strides[axis] = moving->steps[axis] = (ptrdiff_t)1 << axis / 2;
        addition.operands[1 - axis % 2].shape.sizes[axis] = 1;
    }
    struct call call = call_start(&addition, AT_END);
    call_broadcast(&call);
    call_finish(&call);
}

static void check_huge_stride(void)
{
    const ptrdiff_t stride = (ptrdiff_t)HUGE_COUNT;
    start_activity("adding a tensor of 2 elements, with a stride of %td, to itself", stride);
    float *data = huge_array((HUGE_COUNT + 1) * sizeof *data);
    data[0] = 1;
    data[stride] = 2;
    const struct tensor tensor = {data, {1, {2}}, {stride}};
    float *sum = place_array(OUTPUT, "sum", 2, AT_END);
    broadcast_add(sum, &tensor, &tensor);
    CHECK(sum[0] == 2 && sum[1] == 4, "Expected 2 and 4, got %g and %g. Is a step an int?", sum[0],
          sum[1]);
}

TEST(broadcast_sums, 0, "tensors of any rank and strides are added (stretch)")
{
    for (int i = 0; i < COUNT(additions); i++)
        check_addition(&additions[i]);
    check_addition(&LONG_ROWS);
    check_addition(&SHORT_AXES);
    check_all_axes();
    check_huge_stride();

    start_activity("adding two plain arrays of %zu floats", HUGE_COUNT);
    struct call call = {.sum = huge_floats(OUTPUT)};
    for (int i = 0; i < OUTPUT; i++)
        call.tensors[i] = (struct tensor){huge_floats(i), {1, {HUGE_COUNT}}, {1}};
    try_huge_call(call_broadcast, &call);
}
