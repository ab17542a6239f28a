/* Task 3: results under many schedules, then speedup counted in work. */
#include "check.h"
#include "checkers/memory/counts.h"
#include "generator.h"
#include "workload.h"

#include <inttypes.h>

TASK(3);
CHECKER(memory);

enum {
    STEP_WORK = 1000, /* So much that the loops round step count for next to nothing. */
    CORES = 16
};

static long steps;

static uint64_t plain_step(uint64_t value)
{
    return generator_mix(value + 1);
}

static uint64_t counted_step(uint64_t value)
{
    steps++;
    memory_work(STEP_WORK);
    return plain_step(value);
}

static void check_scores(long links, long items, int threads, const char *remark)
{
    check_trying("running %ld link(s) and %ld item(s) on %d thread(s)%s", links, items, threads,
                 remark);
    struct workload workload = {links, items, generator_mix(check_seed() + (uint64_t)items),
                                plain_step};
    const struct scores expected = workload_serial(&workload);
    workload.step = counted_step;
    steps = 0;
    const struct scores got = workload_parallel(&workload, threads);
    CHECK(got.sum == expected.sum, "Expected a sum of %" PRIu64 ", got %" PRIu64 ".", expected.sum,
          got.sum);
    CHECK(got.lowest == expected.lowest, "Expected a lowest score of %" PRIu64 ", got %" PRIu64 ".",
          expected.lowest, got.lowest);
    CHECK(steps == links + items,
          "Expected %ld calls of step, got %ld. Work that is done twice adds to the cost.",
          links + items, steps);
}

/* Time is counted against the steps that are needed, so other work on a thread gains nothing. */
static double counted_speedup(long links, long items, int threads)
{
    memory_use_threads(CORES);
    memory_begin();
    check_scores(links, items, threads, "");
    const struct memory_counts counts = memory_end();
    const double speedup = (double)((links + items) * STEP_WORK) / (double)counts.elapsed;
    int busy = 0;
    for (int i = 0; i < counts.thread_count; i++)
        busy += counts.threads[i].work >= STEP_WORK;
    CHECK(speedup < threads + 0.1,
          "Asked for %d thread(s), but %d took steps. The default team has %d.\n%s", threads, busy,
          CORES, memory_work_picture());
    return speedup;
}

static void check_speedups(int percent)
{
    static const struct {
        long links;
        long items;
        int threads;
        double allowed;
    } cases[] = {{0, 401, 4, 4},      {50, 450, 3, 2.5},    {100, 400, 6, 3},
                 {30, 570, 8, 5.926}, {200, 200, 2, 1.333}, {11, 211, 1, 1}};
    schedules_set_count(1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double speedup = counted_speedup(cases[i].links, cases[i].items, cases[i].threads);
        const double needed = cases[i].allowed * percent / 100;
        CHECK(speedup >= needed,
              "The speedup is %.2f. Amdahl's law allows %.2f, and this test needs %.2f.\n%s",
              speedup, cases[i].allowed, needed, memory_work_picture());
    }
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
