/* Task 3: reductions. */
#include "combine.h"
#include "judge.h"

#include <limits.h>

TASK(3);
CHECKER(memory);

/* Samples are too large for an int, and too exact for a double to sum. */
static const long range = 1L << 50;
static long lowest;

static long value_of(int i)
{
    return lowest + scrambled(i, range);
}

static long sample(int i)
{
    count_call(CALL_WORK);
    return value_of(i);
}

static void run_with(int count, int threads, long from, const char *kind)
{
    check_trying("summarising %d %s sample%s on a team of %d", count, kind, plural(count), threads);
    lowest = from;
    const struct summary got = summarise(count, sample);
    struct summary expected = {0, LONG_MAX, LONG_MIN};
    for (int i = 0; i < count; i++) {
        const long value = value_of(i);
        expected.sum += value;
        expected.least = value < expected.least ? value : expected.least;
        expected.greatest = value > expected.greatest ? value : expected.greatest;
    }
    CHECK(got.sum == expected.sum, "expected a sum of %ld, got %ld", expected.sum, got.sum);
    CHECK(got.least == expected.least, "expected the least to be %ld, got %ld", expected.least,
          got.least);
    CHECK(got.greatest == expected.greatest, "expected the greatest to be %ld, got %ld",
          expected.greatest, got.greatest);
}

static void run(int count, int threads)
{
    run_with(count, threads, 1, "positive");
    run_with(count, threads, -range, "negative");
}

static struct job large_job(void)
{
    start_counting();
    run_with(LOOP_COUNT, MODEL_THREADS, -range / 2, "mixed");
    return (struct job){"summarise", memory_end(), (long)LOOP_COUNT * CALL_WORK, LOOP_ADVICE};
}

TEST(summarise_results, 5, "a team finds the sum, the least and the greatest")
{
    schedules_set_count(SCHEDULES);
    try_small_jobs(run);
    check_shared(large_job());
}

TEST(summarise_speedup, 8, "the threads work independently, and seldom synchronise")
{
    schedules_set_count(1);
    const struct job job = large_job();
    check_speedup(job, LOOP_SPEEDUP);
    CHECK(job.counts.all.synchronisations <= MOST_SUMMARY_SYNCHRONISATIONS,
          "The result is right, but the threads synchronised %ld times. Expected at most %d.\n"
          "A critical section, an atomic or a new chunk for each sample makes real cores queue\n"
          "for one cache line. Let each thread keep totals of its own until the end.",
          job.counts.all.synchronisations, MOST_SUMMARY_SYNCHRONISATIONS);
}
