/* Runs workload_parallel against the serial program, and counts its steps and its speedup. */
#ifndef SCORES_H
#define SCORES_H

#include "check.h"
#include "checkers/memory/counts.h"
#include "generator.h"
#include "workload.h"

#include <inttypes.h>

/* From <omp.h>, which the compiler of the tests need not have. */
int omp_get_num_threads(void);

enum {
    STEP_WORK = 1000, /* So much that the loops round step count for next to nothing. */
    CORES = 16
};

static long steps;
static int largest_team; /* That has taken a step. */

static uint64_t plain_step(uint64_t value)
{
    return generator_mix(value + 1);
}

static uint64_t counted_step(uint64_t value)
{
    const int team = omp_get_num_threads();
    largest_team = team > largest_team ? team : largest_team;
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
    steps = largest_team = 0;
    const struct workload given = workload;
    const struct scores got = workload_parallel(&workload, threads);
    CHECK(workload.links == given.links && workload.items == given.items &&
              workload.seed == given.seed && workload.step == given.step,
          "The caller's workload was changed.");
    CHECK(steps == links + items, "Expected %ld calls of step, got %ld.\n%s", links + items, steps,
          steps > links + items
              ? "Work is done twice. In a parallel region every thread runs all the code,\n"
                "unless a directive such as `for` shares it out."
              : "Some are left out. Do the parts cover every item, with the team that OpenMP "
                "grants?");
    CHECK(got.sum == expected.sum,
          "Expected a sum of %" PRIu64 ", got %" PRIu64 ".\n"
          "Does every item use the finished key, and every thread's sum reach the result?",
          expected.sum, got.sum);
    CHECK(got.lowest == expected.lowest,
          "Expected a lowest score of %" PRIu64 ", got %" PRIu64 ".\n"
          "It is a uint64_t that starts at UINT64_MAX, and the least of the threads' copies wins.",
          expected.lowest, got.lowest);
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
          "Asked for %d thread(s), but %d took steps. The default team has %d.\n"
          "Ask for the team with num_threads.\n%s",
          threads, busy, CORES, memory_work_picture());
    return speedup;
}

static void check_speedup(long links, long items, int threads, double allowed, int percent)
{
    const double speedup = counted_speedup(links, items, threads);
    const double needed = allowed * percent / 100;
    CHECK(speedup >= needed,
          "The speedup is %.2f. Amdahl's law allows %.2f, and this test needs %.2f.\n%s", speedup,
          allowed, needed, memory_work_picture());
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
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check_speedup(cases[i].links, cases[i].items, cases[i].threads, cases[i].allowed, percent);
}

#endif
