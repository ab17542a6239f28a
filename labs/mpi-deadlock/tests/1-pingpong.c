/* Task 1: the ball goes to rank 1 and back. */
#include "pingpong.h"

#include "cases.h"

TASK(1);
CHECKER(mpi);

enum {
    MANY_TRIPS = 1100,
    MORE_TRIPS_THAN_TAGS = 32771
};

static void play(const struct group *group, int count, int trips)
{
    const bool plays = group->rank < 2 && group->size > 1 && trips > 0;
    double *ball = plays && group->rank == 1 ? poisoned_doubles(count) : own_block(group, count);
    check_trying("calling ping_pong with count = %d and trips = %d, using %s", count, trips,
                 group->name);
    ranks_forbid("collectives MPI_Request_free", "Use MPI_Send and MPI_Recv.");
    if (trips >= MANY_TRIPS) {
        ranks_forbid_world(false);
        ranks_begin_buffered();
    } else {
        begin_case(group);
    }
    ping_pong(ball, count, trips, value_of(group, group->rank, count), group->comm);
    ranks_end();

    if (!plays)
        expect_block(group, "ball", ball, count, group->rank);
    if (plays && count > 0) {
        const double start = value_of(group, 0, 0);
        const double step = value_of(group, 1, count);
        CHECK(ball[0] == start + trips * step,
              "ball[0] began as %.2f on rank 0 of comm, and rank 1's step is %.2f.\n"
              "So it should end as %.2f, but it is %.2f.",
              start, step, start + trips * step, ball[0]);
        for (int i = 1; i < count; i++)
            expect_value(group, "ball", i, ball[i], 0);
    }
    free(ball);
}

static void play_one_trip(const struct group *group, int count)
{
    play(group, count, 1);
}

static void play_games(const struct group *group, int count)
{
    play_one_trip(group, count);
    play(group, count, 0);
    play(group, count, 5);
}

static void play_each_count(const struct group *group)
{
    with_each_count(group, play_games);
    if (ranks_size() < LARGE_WORLD)
        play(group, random_count(20), random_count(7));
}

/* The longest game takes seconds, so it is played only if the tags grow with the trips. */
static void play_long_games(const struct group *world)
{
    play(world, 1, 1);
    const int first_tag = ranks_traffic()->highest_tag;
    play(world, 1, MANY_TRIPS);
    if (ranks_traffic()->highest_tag - first_tag >= MANY_TRIPS - 1)
        play(world, 1, MORE_TRIPS_THAN_TAGS);
}

TEST(ball_returns, 10, "the ball comes back with rank 1's step added for each trip")
{
    with_each_group(play_each_count);
    with_huge_count(play_one_trip);
    const struct group world = whole_world();
    if (world.size == 2 && ranks_is_first_order())
        play_long_games(&world);
}

static void count_messages(const struct group *group, int count)
{
    const int trips = 3;
    play(group, count, trips);
    const struct ranks_traffic *traffic = ranks_traffic();
    const struct rank_traffic *mine = &traffic->of[group->rank];
    const long messages = group->rank < 2 && group->size > 1 ? trips : 0;
    const long bytes = messages * count * (long)sizeof(double);
    CHECK(mine->messages_sent == messages && mine->bytes_sent == bytes,
          "This rank should send %ld messages, %ld bytes in all, but it sends %ld, with %ld "
          "bytes.\n%s",
          messages, bytes, mine->messages_sent, mine->bytes_sent, traffic->picture);
    CHECK(traffic->rounds >= 2 * messages,
          "Each message should wait for the one before, which takes %ld rounds, not %ld.\n%s",
          2 * messages, traffic->rounds, traffic->picture);
}

TEST(two_messages_a_trip, 5, "each trip carries the whole ball there and back")
{
    const struct group world = whole_world();
    with_each_count(&world, count_messages);
}
