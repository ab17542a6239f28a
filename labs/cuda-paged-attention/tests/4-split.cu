/* Task 4: a long sequence over many thread blocks. */
#include "costs.h"

TASK(4);
CHECKER(cuda);

static const struct rung SPLIT = {"attend_split", split_scratch_bytes, attend_split};

TEST(split_merges, 8, "attend_split is right for short and long sequences, with any scores")
{
    expect_basics(SPLIT);
    expect_any_length(SPLIT);
    expect_any_heads(SPLIT);
    expect_chunks(SPLIT);
    expect_any_scores(SPLIT, seeded(520, 600));
    expect_largest(SPLIT);
}

TEST(split_balanced, 12, "no thread block has much of a long sequence, and loads stay lean")
{
    expect_all_targets(SPLIT);
}
