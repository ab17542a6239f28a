/* Task 1: a thread for each element. */
#include "expect.h"

TASK(1);
CHECKER(cuda);

TEST(naive_multiplies, 12, "sgemm_naive is right for any shape, and shares the work among threads")
{
    expect_awkward_shapes(sgemm_naive);
    expect_any_address(sgemm_naive);
    expect_measured(sgemm_naive, SMALL_PATCH);
    expect_largest(sgemm_naive);
}

TEST(naive_zeroes, 8, "it is right when beta, alpha, k, m or n is 0")
{
    expect_special_cases(sgemm_naive);
}
