/* Task 6, a stretch. Only `make bench` can say how fast it is. */
#include "costs.h"

TASK(6);
CHECKER(cuda);

static const struct rung TUNED = {"attend_tuned", tuned_scratch_bytes, attend_tuned};

TEST(tuned_attends, 0, "attend_tuned is right in every case")
{
    expect_always_right(TUNED);
}

TEST(tuned_costs, 0, "it keeps the shared loads and the balance")
{
    expect_shared_loads(TUNED);
    expect_all_targets(TUNED);
}
