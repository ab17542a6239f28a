/* The cost of the two filters. */
#include "costs.h"
#include "filtering.h"

TASK(4);
CHECKER(cachegrind);

static void check_predictable(struct cost cost)
{
    check_limit(cost, cost.counts.mispredicted, "mispredicted branches", MOST_MISPREDICTIONS,
                "Some `if`, `?:` or loop still depends on the values.");
}

TEST(zero_cost, 11, "zero_unless_above works in vectors, with no branch on the data")
{
    const struct cost cost = measure_cost(&zeroing);
    check_predictable(cost);
    check_in_vectors(cost, "Compare and mask all the lanes at once.");
}

TEST(keep_branches, 11, "keep_above has no branch on the data")
{
    check_predictable(measure_cost(&keeping));
}
