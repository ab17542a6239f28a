/* Task 1: a parallel loop. */
#include "judge.h"
#include "loops.h"

TASK(1);
CHECKER(memory);

static int size;

/* Too large for an int, and too exact for a double. */
static long value_of(int i)
{
    return scrambled(i, 1L << 62) - (1L << 61);
}

static long function(int i)
{
    CHECK(i >= 0 && i < size, "function(%d) was called, which is outside the table", i);
    count_call(CALL_WORK);
    return value_of(i);
}

static void run(int count)
{
    check_trying("filling a table of %d on %s", count, the_team());
    size = count;
    long *table = poisoned_array(count, sizeof *table);
    tabulate(table, count, function);
    for (int i = 0; i < count; i++)
        CHECK(table[i] == value_of(i), "expected %ld in table[%d], got %ld", value_of(i), i,
              table[i]);
    free(table);
}

static void run_large(void)
{
    run(LARGE_COUNT);
}

static void start_huge(void)
{
    size = MOST_COUNT;
    tabulate(huge_array(MOST_COUNT * sizeof(long)), MOST_COUNT, function);
}

static struct job large_job(void)
{
    start_counting();
    run(LOOP_COUNT);
    return (struct job){"tabulate", memory_end(), (long)LOOP_COUNT * CALL_WORK, LOOP_ADVICE};
}

TEST(tabulate_results, 5, "a team of any size fills the table")
{
    schedules_set_count(SCHEDULES);
    try_teams(run);
    try_larger(run_large, start_huge);
    if (counts_a_job())
        check_shared(large_job());
}

TEST(tabulate_speedup, 5, "the threads fill their parts at the same time")
{
    schedules_set_count(1);
    check_speedup(large_job(), LOOP_SPEEDUP);
}
