/* Task 3: results under many schedules, then speedup counted in work. */
#include "scores.h"

TASK(3);
CHECKER(memory);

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

    memory_limit_threads(3);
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
