/* The sum in shared memory. */
#include "check.h"
#include "shared.h"
#include "trial.h"

TASK(4);
CHECKER(plain);

static const struct rules sharing_rules = {.function = "sum_by_sharing", .method = BY_SHARING};

static bool call_sum(const struct series *series, int workers, long *sum)
{
    return sum_by_sharing(series, workers, recorded_add, sum);
}

TEST(shared_sum, 6, "the sum is right, and no zombie or mapping is left")
{
    try_sizes(sharing_rules);
}

TEST(shared_meet, 4, "the children compute at the same time")
{
    try_meeting(sharing_rules);
}

TEST(shared_turns, 6, "the children add one at a time")
{
    try_slow_add(sharing_rules);
}

TEST(shared_killed_child, 3, "a killed child gives false, not a wrong sum")
{
    try_killing(sharing_rules);
}

TEST(shared_failed_calls, 1, "the program ends if mmap or fork fails")
{
    try_failed_calls(sharing_rules);
}
