/* Task 3 on seeded sizes and teams. */
#include "tests/scores.h"

TASK(3);
CHECKER(memory);

static void check_speedups(int percent)
{
    struct generator numbers = {check_seed()};
    schedules_set_count(1);
    for (int threads = 2; threads <= 8; threads += 2) {
        const long links = generator_below(&numbers, 100);
        const long items = 400 + generator_below(&numbers, 200);
        const double allowed = (double)(links + items) / ((double)links + (double)items / threads);
        const double speedup = counted_speedup(links, items, threads);
        CHECK(speedup >= allowed * percent / 100,
              "The speedup is %.2f, under %d percent of the %.2f that Amdahl's law allows.",
              speedup, percent, allowed);
    }
}

TEST(seeded_scores, 8, "any team gets the serial program's scores on any problem, with no race")
{
    struct generator numbers = {check_seed()};
    schedules_set_count(24);
    for (int threads = 1; threads <= 6; threads++) {
        const long links = generator_below(&numbers, 6);
        check_scores(links, threads - 1, threads, "");
        check_scores(links, 7 + generator_below(&numbers, 30), threads, "");
    }
    CHECK(counted_speedup(0, 211, 4) > 1, "No two steps ever run at the same time.");

    memory_limit_threads(3);
    check_scores(2, 20 + generator_below(&numbers, 20), 5, ", of which OpenMP grants 3");
}

TEST(seeded_some_speedup, 5, "any problem reaches FIRST_PERCENT of what Amdahl's law allows")
{
    check_speedups(FIRST_PERCENT);
}

TEST(seeded_full_speedup, 7, "any problem reaches FULL_PERCENT of what Amdahl's law allows")
{
    check_speedups(FULL_PERCENT);
}
