/* Task 2: shared and private variables. */
#include "judge.h"
#include "loops.h"

#include <limits.h>

TASK(2);
CHECKER(memory);

enum {
    FEW_CENTRES = 3,
    MAX_CENTRES = 11
};

static int point_count;
static int centre_count;

/* There are few different lengths, so ties are common. For some points they differ only in bits
 * that an int lacks, and for others only in bits that a double lacks. */
static long length_of(int point, int centre)
{
    const long level = scrambled((long)point * centre_count + centre, 9);
    if (centre_count > MAX_CENTRES)
        return centre == centre_count - 1 - point ? 0 : 1 + level;
    return point % 4 == 2 ? LONG_MAX - level / 7 : point % 4 == 3 ? level - 4 : (1 + level) << 32;
}

static long distance(int point, int centre)
{
    CHECK(point >= 0 && point < point_count && centre >= 0 && centre < centre_count,
          "distance(%d, %d) was called, but there is no such point or centre", point, centre);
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

static void run_with(int points, int centres)
{
    check_trying("matching %d point%s to %d centre%s on %s", points, plural(points), centres,
                 plural(centres), the_team());
    point_count = points;
    centre_count = centres;
    int *nearest = poisoned_array(points, sizeof *nearest);
    find_nearest(nearest, points, centres, distance);
    for (int point = 0; point < points; point++)
        check_point(point, nearest[point], centres);
    free(nearest);
}

static void run(int points)
{
    run_with(points, MAX_CENTRES);
    run_with(points, 1);
}

static void run_large(void)
{
    run_with(LARGE_COUNT, 2);
    run_with(2, LARGE_COUNT);
}

static void start_huge(void)
{
    point_count = MOST_COUNT;
    centre_count = FEW_CENTRES;
    find_nearest(huge_array(MOST_COUNT * sizeof(int)), MOST_COUNT, FEW_CENTRES, distance);
}

static struct job large_job(void)
{
    start_counting();
    run_with(LOOP_COUNT, FEW_CENTRES);
    return (struct job){"find_nearest", memory_end(), (long)LOOP_COUNT * FEW_CENTRES * CALL_WORK,
                        LOOP_ADVICE};
}

TEST(nearest_results, 8, "each point gets its nearest centre, and there is no data race")
{
    schedules_set_count(SCHEDULES);
    try_teams(run);
    try_larger(run_large, start_huge);
    if (counts_a_job())
        check_shared(large_job());
}

TEST(nearest_speedup, 7, "the threads search at the same time")
{
    schedules_set_count(1);
    check_speedup(large_job(), LOOP_SPEEDUP);
}
