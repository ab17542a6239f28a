/* Task 5, a stretch. Only `make bench` can say how fast it is. */
#include "expect.h"

TASK(5);
CHECKER(cuda);

TEST(tuned_multiplies, 0, "sgemm_tuned is right in every case")
{
    expect_always_right(sgemm_tuned);
    expect_whole_tiles(sgemm_tuned);
    expect_whole_tiles_at_any_address(sgemm_tuned);
    expect_largest(sgemm_tuned);
}

TEST(tuned_costs, 0, "it keeps the large tiles and the patches")
{
    expect_measured(sgemm_tuned, LARGE_PATCH);
    expect_large_tiles();
    expect_patches();
}
