/* The sum by threads. */
#include "check.h"
#include "threaded.h"
#include "trial.h"

TASK(5);
CHECKER(plain);

static const struct rules thread_rules = {.function = "sum_by_threads", .method = BY_THREADS};

static bool call_sum(const struct series *series, int workers, long *sum)
{
    *sum = sum_by_threads(series, workers, recorded_add);
    return true;
}

TEST(threads_sum, 4, "the sum is right, however late the threads start")
{
    try_sizes(thread_rules);
}

TEST(threads_meet, 4, "the threads compute at the same time")
{
    try_meeting(thread_rules);
    try_longest_series(thread_rules);
}

TEST(threads_turns, 4, "the threads add one at a time")
{
    try_slow_add(thread_rules);
}

TEST(threads_failed_calls, 1, "the program ends if a thread cannot be started")
{
    try_failed_calls(thread_rules);
}
