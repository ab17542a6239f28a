/* Task 4 on seeded shapes. */
#include "shapes.h"

TASK(4);
CHECKER(cuda);

TEST(naive_transposes, 6, "transpose_naive is right for any shape, and coalesced on one side")
{
    expect_seeded_shapes(transpose_naive);
    measure_seeded_shape(transpose_naive);
    expect_naive();
}

TEST(tiled_square, 5, "transpose_tiled is right for any square that the tiles fit")
{
    struct generator numbers = {check_seed()};
    expect_measured(through_tile<transpose_tiled>, 64, 64);
    const int side = 64 * (3 + (int)generator_below(&numbers, 2));
    expect_transposes(through_tile<transpose_tiled>, side, side);
}

TEST(tiled_edges, 7, "transpose_tiled is right for any shape")
{
    expect_seeded_shapes(through_tile<transpose_tiled>);
}

TEST(tiled_coalesced, 10, "its loads and its stores are coalesced wherever the tiles fit")
{
    const size_t bytes = measure_seeded_shape(through_tile<transpose_tiled>);
    expect_coalesced(bytes, bytes);
}
