/* Task 3: results under many schedules, then speedup counted in work. */
#include "checkers/core/huge.h"
#include "scores.h"

TASK(3);
CHECKER(memory);

enum {
    LARGE_COUNT = 100003
};

/* Cut to 32 bits, this is 10. */
#define HUGE_COUNT ((1L << 32) + 10)

static void check_large_team(void)
{
    check_scores(1, 7, schedules_crowd(), "");
    check_scores(2, 1009, schedules_crowd(), "");
    CHECK(largest_team == schedules_crowd(), "Expected a team of %d, got one of %d.",
          schedules_crowd(), largest_team);
}

/* The schedule passes once the steps are well under way. */
static void start_huge(long links, long items, int threads)
{
    check_trying("starting %ld link(s) and %ld item(s) on %d thread(s)", links, items, threads);
    steps = 0;
    memory_begin();
    huge_pass_after(50000);
    workload_parallel(&(struct workload){links, items, 1, counted_step}, threads);
    CHECK(false, "workload_parallel returned after %ld steps. Is an index or a size an int?",
          steps);
}

TEST(same_scores, 8, "a team of any size gets the serial program's scores, with no race")
{
    static const long sizes[][2] = {{3, 13}, {0, 0}, {5, 0}, {0, 1}, {1, 2}, {2, 31}};
    static const int teams[] = {2, 1, 3, 5};
    schedules_set_count(24);
    for (size_t team = 0; team < sizeof teams / sizeof *teams; team++)
        for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++)
            check_scores(sizes[size][0], sizes[size][1], teams[team], "");

    CHECK(counted_speedup(0, 211, 4) > 1,
          "The scores are right, but no two steps ever run at the same time.\n%s",
          memory_work_picture());

    schedules_allow_steps(20000000);
    if (schedules_number() == 1)
        check_scores(LARGE_COUNT, LARGE_COUNT, 3, "");
    if (schedules_number() == 2)
        check_large_team();
    if (schedules_number() == 4)
        start_huge(HUGE_COUNT, 1, 2);
    if (schedules_number() == 5)
        start_huge(1, HUGE_COUNT, 1);
    if (schedules_number() == 6)
        start_huge(1, 2 * HUGE_COUNT, 2);

    memory_grant_threads(CORES, 3);
    check_scores(2, 23, 5, ", of which OpenMP grants 3");
}

TEST(some_speedup, 5, "the speedup reaches FIRST_PERCENT of what Amdahl's law allows")
{
    check_speedups(FIRST_PERCENT);
}

TEST(full_speedup, 7, "the speedup reaches FULL_PERCENT of what Amdahl's law allows")
{
    check_speedups(FULL_PERCENT);
}
