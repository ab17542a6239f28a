/* Task 3: dependent loops in one parallel region. */
#include "combine.h"
#include "judge.h"

TASK(3);
CHECKER(memory);

enum {
    STATES = 1000003,
    MAX_GENERATIONS = 3
};

static int next_state(int left, int middle, int right)
{
    return (int)((3L * left + 5L * middle + 7L * right + 1) % STATES);
}

static int rule(int left, int middle, int right)
{
    count_call(CALL_WORK);
    return next_state(left, middle, right);
}

/* One cell, worked out from its ancestors alone. */
static int state_of(int i, int count, int generation)
{
    if (generation == 0)
        return (int)scrambled(i, STATES);
    return next_state(state_of((i + count - 1) % count, count, generation - 1),
                      state_of(i, count, generation - 1),
                      state_of((i + 1) % count, count, generation - 1));
}

static void run_with(int count, int generations, int threads)
{
    check_trying("taking %d cell%s through %d generation%s on a team of %d", count, plural(count),
                 generations, plural(generations), threads);
    int *cells = poisoned_array(count, sizeof *cells);
    int *scratch = poisoned_array(count, sizeof *scratch);
    for (int i = 0; i < count; i++)
        cells[i] = state_of(i, count, 0);
    evolve(cells, scratch, count, generations, rule);
    for (int i = 0; i < count; i++) {
        const int expected = state_of(i, count, generations);
        CHECK(cells[i] == expected, "expected %d in cells[%d], got %d", expected, i, cells[i]);
    }
    free(scratch);
    free(cells);
}

static void run(int count, int threads)
{
    for (int generations = 0; generations <= MAX_GENERATIONS; generations++)
        run_with(count, generations, threads);
}

static struct job large_job(void)
{
    start_counting();
    run_with(LOOP_COUNT, MAX_GENERATIONS, MODEL_THREADS);
    return (struct job){"evolve", memory_end(), (long)LOOP_COUNT * MAX_GENERATIONS * CALL_WORK,
                        LOOP_ADVICE};
}

TEST(evolve_results, 5, "each generation is made from the whole of the one before")
{
    schedules_set_count(SCHEDULES);
    try_small_jobs(run);
    check_shared(large_job());
}

TEST(evolve_speedup, 7, "one team shares the work of all the generations")
{
    schedules_set_count(1);
    const struct job job = large_job();
    check_speedup(job, LOOP_SPEEDUP);
    CHECK(job.counts.teams == 1,
          "The result is right, but it took %ld parallel regions. Expected one,\n"
          "round the loop over the generations.",
          job.counts.teams);
}
