/* Task 1: a parallel loop. */
#include "judge.h"
#include "loops.h"

TASK(1);
CHECKER(memory);

static int size;

static long function(int i)
{
    CHECK(i >= 0 && i < size, "function(%d) was called, which is outside the table", i);
    count_call(CALL_WORK);
    return scrambled(i, 1000000);
}

static void run(int count, int threads)
{
    check_trying("filling a table of %d on a team of %d", count, threads);
    size = count;
    long *table = poisoned_array(count, sizeof *table);
    tabulate(table, count, function);
    for (int i = 0; i < count; i++)
        CHECK(table[i] == scrambled(i, 1000000), "expected %ld in table[%d], got %ld",
              scrambled(i, 1000000), i, table[i]);
    free(table);
}

static struct job large_job(void)
{
    start_counting();
    run(LOOP_COUNT, MODEL_THREADS);
    return (struct job){"tabulate", memory_end(), (long)LOOP_COUNT * CALL_WORK, LOOP_ADVICE};
}

TEST(tabulate_results, 5, "a team of any size fills the table")
{
    schedules_set_count(SCHEDULES);
    try_small_jobs(run);
    check_shared(large_job());
}

TEST(tabulate_speedup, 5, "the threads fill their parts at the same time")
{
    schedules_set_count(1);
    check_speedup(large_job(), LOOP_SPEEDUP);
}
