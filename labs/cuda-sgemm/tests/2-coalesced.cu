/* Task 2: the same sums, coalesced. */
#include "expect.h"

TASK(2);
CHECKER(cuda);

TEST(coalesced_multiplies, 4, "sgemm_coalesced is right in all those cases")
{
    expect_always_right(sgemm_coalesced);
    expect_largest(sgemm_coalesced);
}

TEST(coalesced_sectors, 8, "its warps touch few sectors")
{
    expect_measured(sgemm_coalesced, SMALL_PATCH);
    expect_sectors(250, "Let a warp's lanes share a row of A.");
}
