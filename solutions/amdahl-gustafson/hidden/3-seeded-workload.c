/* Task 3 on seeded sizes and teams. */
#include "tests/scores.h"

TASK(3);
CHECKER(memory);

/* How evenly chunks divide depends on the size, so an answer that just meets the target on the
 * shipped sizes may miss it on others. Seeded sizes need only half of it, which no serial run has.
 */
static void check_seeded_speedups(int percent)
{
    check_speedups(percent);
    struct generator numbers = {check_seed()};
    for (int threads = 5; threads <= 7; threads += 2) {
        const long links = generator_below(&numbers, 40);
        const long items = 600 + generator_below(&numbers, 300);
        const double allowed = (double)(links + items) / ((double)links + (double)items / threads);
        check_speedup(links, items, threads, allowed, percent / 2);
    }
}

TEST(same_scores, 8, "any team gets the serial program's scores on any problem, with no race")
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

TEST(some_speedup, 5, "FIRST_PERCENT is reached, and other sizes speed up too")
{
    check_seeded_speedups(FIRST_PERCENT);
}

TEST(full_speedup, 7, "FULL_PERCENT is reached, and other sizes speed up too")
{
    check_seeded_speedups(FULL_PERCENT);
}
