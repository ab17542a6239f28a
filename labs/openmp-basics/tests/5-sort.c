/* Task 5: tasks. */
#include "judge.h"
#include "sort.h"

#include <limits.h>

TASK(5);
CHECKER(memory);

enum {
    ODD_COUNT = 10007 /* Large enough for tasks, and its halves differ. */
};

static const char advice[] =
    "Are both halves under way before you wait for either? Is the cutoff low enough to leave\n"
    "a part for every thread? A `parallel` inside another adds no threads.";

enum order {
    SHUFFLED,
    IN_ORDER,
    BACKWARDS,
    ALL_TIED
};

static enum order order;
static uint64_t salt;

/* In a shuffled array the order is not that of the numbers, and some different numbers tie. */
static long rank_of(int value)
{
    if (order == SHUFFLED)
        return (long)(generator_mix(salt + (uint64_t)value) % (4L * SORT_COUNT));
    return order == IN_ORDER ? value : order == BACKWARDS ? -(long)value : 0;
}

static bool before(int one, int other)
{
    count_call(CALL_WORK);
    return rank_of(one) < rank_of(other);
}

/* The values are `count` ints that lie evenly from INT_MIN up, and INT_MAX for the last. */
static int value_of(long key, int count)
{
    return key == count - 1 ? INT_MAX : (int)(INT_MIN + key * (UINT_MAX / count));
}

static long key_of(int value, int count)
{
    return value == INT_MAX ? count - 1 : ((long)value - INT_MIN) / (UINT_MAX / count);
}

static void run_with(int count, enum order wanted)
{
    static const char *const words[] = {"", " that are in order", " that are in reverse order",
                                        " that all tie"};
    check_trying("sorting %d value%s%s on %s", count, plural(count), words[wanted], the_team());
    order = wanted;
    salt = generator_mix(check_seed());
    int *values = poisoned_array(count, sizeof *values);
    int *scratch = poisoned_array(count, sizeof *scratch);
    int *copies = memset(poisoned_array(count, sizeof *copies), 0, count * sizeof *copies);
    struct generator numbers = {check_seed()};
    for (int i = 0; i < count; i++) {
        const int key = order == SHUFFLED ? generator_between(&numbers, 0, count - 1) : i;
        values[i] = value_of(key, count);
        copies[key]++;
    }
    sort(values, scratch, count, before);
    for (int i = 0; i < count; i++) {
        const long key = key_of(values[i], count);
        CHECK(key < count && value_of(key, count) == values[i] && copies[key]-- > 0,
              "values[%d] is %d, which came out more often than it went in", i, values[i]);
        CHECK(i == 0 || rank_of(values[i - 1]) <= rank_of(values[i]),
              "values[%d] is %d, which belongs before the %d on its left", i, values[i],
              values[i - 1]);
    }
    free(copies);
    free(scratch);
    free(values);
}

static void run(int count)
{
    run_with(count, SHUFFLED);
}

static void run_large(void)
{
    for (enum order wanted = IN_ORDER; wanted <= ALL_TIED; wanted++)
        run_with(301, wanted);
    offer_team(schedules_crowd());
    run(LARGE_COUNT);
}

static void start_huge(void)
{
    sort(huge_array(MOST_COUNT * sizeof(int)), huge_array(MOST_COUNT * sizeof(int)), MOST_COUNT,
         before);
}

static struct job large_job(void)
{
    start_counting();
    run(SORT_COUNT);
    return (struct job){"sort", memory_end(), (long)SORT_COUNT * SORT_LEVELS * CALL_WORK, advice};
}

TEST(sort_results, 8, "a team of any size sorts, and merges only what is finished")
{
    schedules_set_count(3);
    schedules_allow_steps(20000000);
    try_teams(run);
    grant_team(5, 3);
    run(ODD_COUNT);
    run(100 + (int)scrambled(-3, 900));
    try_larger(run_large, start_huge);
    if (schedules_number() == 1)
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
          "Making a task costs more than sorting a few values. Sort small parts with plain calls,\n"
          "or give the tasks an `if` clause.",
          job.counts.all.synchronisations, MOST_SORT_SYNCHRONISATIONS);
}
