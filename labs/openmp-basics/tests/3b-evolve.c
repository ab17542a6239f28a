/* Task 3: dependent loops in one parallel region. */
#include "combine.h"
#include "judge.h"

TASK(3);
CHECKER(memory);

enum {
    STATES = 1000000007,
    MAX_GENERATIONS = 3,
    MANY_GENERATIONS = 1030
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

/* Each cell is overwritten in place, so the old value of the one on its left is carried along. */
static void advance(int *cells, int count)
{
    const int first = cells[0];
    int left = cells[count - 1];
    for (int i = 0; i < count; i++) {
        const int middle = cells[i];
        cells[i] = next_state(left, middle, i + 1 < count ? cells[i + 1] : first);
        left = middle;
    }
}

static void run_with(int count, int generations)
{
    check_trying("taking %d cell%s through %d generation%s on %s", count, plural(count),
                 generations, plural(generations), the_team());
    int *cells = poisoned_array(count, sizeof *cells);
    int *scratch = poisoned_array(count, sizeof *scratch);
    int *expected = poisoned_array(count, sizeof *expected);
    for (int i = 0; i < count; i++)
        expected[i] = cells[i] = (int)scrambled(i, 2L * STATES) - STATES;
    evolve(cells, scratch, count, generations, rule);
    for (int generation = 0; generation < generations && count > 0; generation++)
        advance(expected, count);
    for (int i = 0; i < count; i++)
        CHECK(cells[i] == expected[i], "expected %d in cells[%d], got %d", expected[i], i,
              cells[i]);
    free(expected);
    free(scratch);
    free(cells);
}

static void run(int count)
{
    for (int generations = 0; generations <= MAX_GENERATIONS; generations++)
        run_with(count, generations);
}

static void run_large(void)
{
    run_with(7, MANY_GENERATIONS);
    run_with(LARGE_COUNT, 1);
}

static void start_huge(void)
{
    evolve(huge_array(MOST_COUNT * sizeof(int)), huge_array(MOST_COUNT * sizeof(int)), MOST_COUNT,
           3, rule);
}

static struct job large_job(void)
{
    start_counting();
    run_with(LOOP_COUNT, MAX_GENERATIONS);
    return (struct job){"evolve", memory_end(), (long)LOOP_COUNT * MAX_GENERATIONS * CALL_WORK,
                        LOOP_ADVICE};
}

TEST(evolve_results, 5, "each generation is made from the whole of the one before")
{
    schedules_set_count(SCHEDULES);
    try_teams(run);
    try_larger(run_large, start_huge);
    if (counts_a_job())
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
