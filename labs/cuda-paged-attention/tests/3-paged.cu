/* Task 3: attention through the block table. */
#include "costs.h"

TASK(3);
CHECKER(cuda);

static const struct rung PAGED = {"attend_paged", NULL, attend_paged};

TEST(paged_full_blocks, 8, "attend_paged finds each block through the table")
{
    expect_basics(PAGED);
}

TEST(paged_any_shape, 8, "it is right for any lengths and heads, and in the largest pool")
{
    expect_basics(PAGED);
    expect_any_length(PAGED);
    expect_any_heads(PAGED);
    expect_largest(PAGED);
}

TEST(paged_any_scores, 7, "it is right when scores are very high or very low")
{
    expect_basics(PAGED);
    expect_any_scores(PAGED, BLOCK_TOKENS * seeded(3, 8));
}

static double measure_paged(void)
{
    return measure(PAGED, {2, 2, {seeded(1000, 1100)}});
}

TEST(paged_one_pass, 7, "it loads each key and value once, in whole sectors")
{
    expect_one_pass(measure_paged());
}

TEST(paged_wide, 5, "its loads are wide")
{
    expect_wide(measure_paged());
}
