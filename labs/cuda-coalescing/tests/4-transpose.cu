/* Task 4: a transpose, naive and then tiled. */
#include "transposes.h"

TASK(4);
CHECKER(cuda);

TEST(naive_transposes, 6, "transpose_naive is right for any shape, and coalesced on one side")
{
    expect_awkward_shapes(transpose_naive);
    expect_measured(transpose_naive, ROWS, COLUMNS);
    expect_naive();
    expect_largest_shapes(transpose_naive);
}

TEST(tiled_square, 5, "transpose_tiled is right when the tiles fit exactly")
{
    expect_measured(through_tile<transpose_tiled>, 128, 128);
}

TEST(tiled_edges, 7, "it is right for any shape")
{
    expect_awkward_shapes(through_tile<transpose_tiled>);
    expect_largest_shapes(transpose_tiled);
}

TEST(tiled_coalesced, 10, "its loads and its stores are both coalesced")
{
    expect_measured(through_tile<transpose_tiled>, ROWS, COLUMNS);
    expect_coalesced(BYTES, BYTES);
}
