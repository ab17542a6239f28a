/* Task 5, a stretch: query heads that share their loads. */
#include "costs.h"

TASK(5);
CHECKER(cuda);

static const struct rung GROUPED = {"attend_grouped", grouped_scratch_bytes, attend_grouped};

TEST(grouped_attends, 0, "attend_grouped is right in every case")
{
    expect_always_right(GROUPED);
}

TEST(grouped_costs, 0, "a group of heads loads its keys and values once, and the work is balanced")
{
    expect_shared_loads(GROUPED);
    expect_all_targets(GROUPED);
}
