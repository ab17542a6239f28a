/* The results of broadcast_shape and broadcast_add. */
#include "broadcasting.h"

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
}

TEST(broadcast_sums, 0, "tensors of any rank and strides are added (stretch)")
{
    /* With margins first, since a wrong element tells more than a crash. */
    static const enum placement placements[] = {STAGGERED, AT_END, AT_START};
    for (size_t i = 0; i < sizeof additions / sizeof *additions; i++) {
        for (size_t j = 0; j < sizeof placements / sizeof *placements; j++) {
            struct call call = call_start(&additions[i], placements[j]);
            call_broadcast(&call);
            call_finish(&call);
        }
    }
}
