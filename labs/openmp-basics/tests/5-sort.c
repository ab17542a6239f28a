/* Task 5: tasks. */
#include "judge.h"
#include "sort.h"

TASK(5);
CHECKER(memory);

enum {
    ODD_COUNT = 10007 /* Large enough for tasks, and its halves differ. */
};

static const char advice[] =
    "Are both halves under way before you wait for either? Is the cutoff low enough to leave\n"
    "a part for every thread? A `parallel` inside another adds no threads.";

/* The order is not that of the numbers, and some different numbers tie. */
static long rank_of(int value)
{
    return scrambled(value, 4L * SORT_COUNT);
}

static bool before(int one, int other)
{
    count_call(CALL_WORK);
    return rank_of(one) < rank_of(other);
}

static void run(int count, int threads)
{
    check_trying("sorting %d value%s on a team of %d", count, plural(count), threads);
    static int copies[SORT_COUNT];
    int *values = poisoned_array(count, sizeof *values);
    int *scratch = poisoned_array(count, sizeof *scratch);
    struct generator numbers = {check_seed()};
    for (int i = 0; i < count; i++) {
        values[i] = (int)generator_below(&numbers, (uint32_t)count);
        copies[values[i]]++;
    }
    sort(values, scratch, count, before);
    for (int i = 0; i < count; i++) {
        CHECK(values[i] >= 0 && values[i] < count && copies[values[i]]-- > 0,
              "values[%d] is %d, which came out more often than it went in", i, values[i]);
        CHECK(i == 0 || rank_of(values[i - 1]) <= rank_of(values[i]),
              "values[%d] is %d, which belongs before the %d on its left", i, values[i],
              values[i - 1]);
    }
    free(scratch);
    free(values);
}

static struct job large_job(void)
{
    start_counting();
    run(SORT_COUNT, MODEL_THREADS);
    return (struct job){"sort", memory_end(), (long)SORT_COUNT * SORT_LEVELS * CALL_WORK, advice};
}

TEST(sort_results, 8, "a team of any size sorts, and merges only what is finished")
{
    schedules_set_count(3);
    schedules_allow_steps(4000000);
    try_small_jobs(run);
    offer_team(3);
    run(ODD_COUNT, 3);
    run(100 + (int)scrambled(-3, 900), 3);
    check_shared(large_job());
}

TEST(sort_fair_speedup, 5, "the two halves are sorted at the same time")
{
    schedules_set_count(1);
    check_speedup(large_job(), SORT_FAIR_SPEEDUP);
}

TEST(sort_good_speedup, 7, "the halves are split again, to keep the team busy")
{
    schedules_set_count(1);
    check_speedup(large_job(), SORT_GOOD_SPEEDUP);
}

TEST(sort_cutoff, 5, "the sort is parallel, but makes no tasks of tiny parts")
{
    schedules_set_count(1);
    const struct job job = large_job();
    check_speedup(job, SORT_FAIR_SPEEDUP);
    CHECK(job.counts.all.synchronisations <= MOST_SORT_SYNCHRONISATIONS,
          "The result is right, but the threads synchronised %ld times. Expected at most %d.\n"
          "Making a task costs more than sorting a few values. Sort small parts with plain calls.",
          job.counts.all.synchronisations, MOST_SORT_SYNCHRONISATIONS);
}
