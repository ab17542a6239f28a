/* Task 3: reductions. */
#include "combine.h"
#include "judge.h"

#include <limits.h>

TASK(3);
CHECKER(memory);

enum signs {
    POSITIVE,
    NEGATIVE,
    MIXED
};

static int size;
static long range;
static long lowest;

/* Samples are as large as their sum allows: too large for an int, and too exact for a double. */
static void choose_samples(int count, enum signs signs)
{
    size = count;
    range = LONG_MAX / 2 / (count + 1);
    lowest = signs == POSITIVE ? 1 : signs == NEGATIVE ? -range : -range / 2;
}

static long value_of(int i)
{
    return lowest + scrambled(i, range);
}

static long sample(int i)
{
    CHECK(i >= 0 && i < size, "sample(%d) was called, but there is no such sample", i);
    count_call(CALL_WORK);
    return value_of(i);
}

static void run_with(int count, enum signs signs)
{
    static const char *const words[] = {"positive", "negative", "mixed"};
    check_trying("summarising %d %s sample%s on %s", count, words[signs], plural(count),
                 the_team());
    choose_samples(count, signs);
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

static void run(int count)
{
    run_with(count, POSITIVE);
    run_with(count, NEGATIVE);
}

static void run_large(void)
{
    run_with(LARGE_COUNT, MIXED);
}

static void start_huge(void)
{
    choose_samples(MOST_COUNT, MIXED);
    summarise(MOST_COUNT, sample);
}

static struct job large_job(void)
{
    start_counting();
    run_with(LOOP_COUNT, MIXED);
    return (struct job){"summarise", memory_end(), (long)LOOP_COUNT * CALL_WORK, LOOP_ADVICE};
}

TEST(summarise_results, 5, "a team finds the sum, the least and the greatest")
{
    schedules_set_count(SCHEDULES);
    try_teams(run);
    try_larger(run_large, start_huge);
    if (counts_a_job())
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
