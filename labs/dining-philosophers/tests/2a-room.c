/* Task 2: no deadlock although all take the left fork first, and no more of a limit than needed. */
#include "diners.h"
#include "room.h"

TASK(2);
CHECKER(threads);

static struct room *room;

static void dine(int seat)
{
    room_dine(room, seat);
}

static struct room *new_room(const struct dinner *its_dinner)
{
    struct room *created = room_create(its_dinner);
    CHECK(created, "room_create returned NULL");
    return created;
}

TEST(room_dinner, 7, "every philosopher eats, and never beside an eating neighbour")
{
    schedules_set_count(400);
    lay_any_dinner();
    room = new_room(&dinner);
    expect_all_fed();
    room_destroy(room);
    check_trying("destroying the room");
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

TEST(room_overlap, 4, "philosophers who share no fork eat together")
{
    schedules_set_count(60);
    lay_roomy_dinner();
    room = new_room(&dinner);
    expect_overlap();
    room_destroy(room);
}

TEST(left_fork_first, 6, "every philosopher still takes its left fork first")
{
    schedules_set_count(60);
    lay_any_dinner();
    room = new_room(&dinner);
    for (int seat = dinner.count - 1; seat >= 0; seat--)
        CHECK(takes_left_first(seat),
              "philosopher %d takes its right fork first. In this task all take the left one\n"
              "first, and only the limit at the door prevents deadlock",
              seat);
    room_destroy(room);
}

/* One philosopher eats, and the others queue up behind it, each with its left fork in hand. */
static void fill_room(void)
{
    const int eater = any_seat();
    start_long_meal(eater);
    for (int inside = 1; inside < dinner.count - 1; inside++) {
        const int seat = ring(eater - inside);
        start_diner(seat, 1);
        actors_settle_asleep();
        CHECK(is_held(seat),
              "philosopher %d waits at %s and has not taken its left fork, which is free.\n"
              "The room must admit %d, but has admitted only %d",
              seat, actor_place(diners[seat].actor), dinner.count - 1, inside);
    }
    start_diner(ring(eater + 1), 1);
    actors_settle_asleep();
}

TEST(all_but_one, 6, "the room admits all philosophers but one, and that one sleeps")
{
    schedules_set_count(60);
    lay_any_dinner();
    room = new_room(&dinner);
    for (int round = 1; round <= 2; round++) {
        check_trying("bringing in %d philosophers one by one, for meal %d", dinner.count, round);
        fill_room();
        end_dinner();
    }
    room_destroy(room);
}

TEST(two_rooms, 2, "two rooms do not interfere")
{
    schedules_set_count(20);
    pthread_mutex_t other_forks[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
    const struct dinner other_dinner = {2, other_forks, eat};
    lay_dinner(4, eat);
    check_trying("making a room for 4 philosophers and another for 2, then filling the first");
    room = new_room(&dinner);
    struct room *other_room = new_room(&other_dinner);
    fill_room();
    room_destroy(other_room);
    end_dinner();
    room_destroy(room);
}
