/* Task 2: the counters' totals, their contended writes, and their memory. */
#include "checkers/core/failures.h"
#include "tests/counters-trials.h"

TASK(2);
CHECKER(memory);

TEST(counters_totals, 3, "the totals are right, and can be read while threads add")
{
    try_counters_totals();
    try_counters_larger();
}

TEST(counters_failed_calls, 2, "without memory, counters_create returns NULL and keeps nothing")
{
    schedules_set_count(1);
    static const int teams[] = {1, 3, 17};
    for (int i = 0; i < COUNT(teams); i++) {
        check_trying("making and using counters for %d thread%s", teams[i], plural(teams[i]));
        while (failures_next()) {
            struct counters *counters = counters_create(teams[i]);
            const bool failed = failures_stop();
            CHECK(counters || failed, "counters_create returned NULL, but no call had failed.");
            if (counters) {
                add_in_turn(counters, teams[i]);
                counters_destroy(counters);
            }
        }
    }
}

TEST(counters_padded, 8, "threads keep off each other's lines, for at least one start of the heap")
{
    check_apart_somewhere(MAX_ADDERS);
}

TEST(counters_aligned, 12, "threads keep off each other's lines, wherever malloc starts a block")
{
    /* Together they would start more real threads than a test may. */
    if (schedules_number() == 1)
        try_counters_aligned();
    else
        check_large_team_apart();
    schedules_set_count(2);
}

TEST(counters_budget, 5, "the padding stays within the memory budget")
{
    try_counters_budget();
}
