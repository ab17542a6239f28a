/* Task 2: shared and private variables. */
#include "judge.h"
#include "loops.h"

TASK(2);
CHECKER(memory);

enum {
    FEW_CENTRES = 3,
    MAX_CENTRES = 11
};

/* There are few different lengths, so ties are common, and each is too large for an int. */
static long length_of(int point, int centre)
{
    return (1 + scrambled((long)point * MAX_CENTRES + centre, 9)) << 32;
}

static long distance(int point, int centre)
{
    count_call(CALL_WORK);
    return length_of(point, centre);
}

static void check_point(int point, int chosen, int centres)
{
    CHECK(chosen >= 0 && chosen < centres, "expected a centre from 0 to %d in nearest[%d], got %d",
          centres - 1, point, chosen);
    const long length = length_of(point, chosen);
    for (int centre = 0; centre < centres; centre++) {
        const long other = length_of(point, centre);
        CHECK(other > length || (other == length && centre >= chosen),
              "nearest[%d] is %d, but centre %d is %s", point, chosen, centre,
              other < length ? "nearer" : "as near, and lower");
    }
}

static void run_with(int points, int centres, int threads)
{
    check_trying("matching %d point%s to %d centre%s on a team of %d", points, plural(points),
                 centres, plural(centres), threads);
    int *nearest = poisoned_array(points, sizeof *nearest);
    find_nearest(nearest, points, centres, distance);
    for (int point = 0; point < points; point++)
        check_point(point, nearest[point], centres);
    free(nearest);
}

static void run(int points, int threads)
{
    run_with(points, MAX_CENTRES, threads);
    run_with(points, 1, threads);
}

static struct job large_job(void)
{
    start_counting();
    run_with(LOOP_COUNT, FEW_CENTRES, MODEL_THREADS);
    return (struct job){"find_nearest", memory_end(), (long)LOOP_COUNT * FEW_CENTRES * CALL_WORK,
                        LOOP_ADVICE};
}

TEST(nearest_results, 8, "each point gets its nearest centre, and there is no data race")
{
    schedules_set_count(SCHEDULES);
    try_small_jobs(run);
    check_shared(large_job());
}

TEST(nearest_speedup, 7, "the threads search at the same time")
{
    schedules_set_count(1);
    check_speedup(large_job(), LOOP_SPEEDUP);
}
