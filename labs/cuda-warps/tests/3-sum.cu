/* Task 3: the sum of a whole array. */
#include "costs.h"

TASK(3);
CHECKER(cuda);

TEST(sum_any_length, 12, "sum adds any number of floats, with few atomics")
{
    for (const size_t n : awkward_sizes().each) {
        expect_sums(n);
        expect_parallel();
        if (n >= 10000)
            expect_few_atomics(n, FLOATS_FOR_AN_ATOMIC);
    }
    expect_sums(MANY_BLOCKS);
    expect_few_atomics(MANY_BLOCKS, FLOATS_FOR_AN_ATOMIC);
}

TEST(sum_lean, 8, "sum shares a large array among many blocks, and loads whole sectors")
{
    expect_sums(LARGE);
    expect_few_atomics(LARGE, FLOATS_FOR_AN_ATOMIC);
    expect_lean(LARGE);
}
