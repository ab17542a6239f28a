/* Task 3: tiles in shared memory. */
#include "expect.h"

TASK(3);
CHECKER(cuda);

TEST(tiled_exact, 8, "sgemm_tiled is right when the tiles fit exactly")
{
    kernels_reset();
    expect_products(sgemm_tiled, {{64, 64, 128}, with_seeded_factors({64, 64, 64 * seeded(1, 3)})});
    expect_shared_memory();
}

TEST(tiled_edges, 10, "it is right for any shape, and in the special cases")
{
    kernels_reset();
    expect_always_right(sgemm_tiled);
    expect_shared_memory();
    expect_largest(sgemm_tiled);
}

TEST(tiled_sectors, 10, "each float that it loads is used many times")
{
    expect_measured(sgemm_tiled, SMALL_PATCH);
    expect_shared_memory();
    expect_sectors(20, "Give each block a larger tile of C.");
}
