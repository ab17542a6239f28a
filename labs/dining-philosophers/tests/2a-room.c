/* Task 2: no deadlock although all take the left fork first, and no more of a limit than needed. */
#include "checkers/core/failures.h"
#include "diners.h"
#include "room.h"

TASK(2);
CHECKER(threads);

enum {
    ROOMS = 1031,
    LARGE_ROOM_SEATS = 5003
};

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

TEST(room_dinner, 6, "every philosopher eats, and never beside an eating neighbour")
{
    schedules_set_count(400);
    lay_any_or_crowded_dinner(1);
    room = new_room(&dinner);
    expect_all_fed();
    room_destroy(room);
    check_trying("destroying the room");
    CHECK(!schedules_leak(), "the memory from %s was never freed", schedules_leak());
}

TEST(room_overlap, 3, "philosophers who share no fork eat together")
{
    schedules_set_count(60);
    lay_roomy_dinner();
    room = new_room(&dinner);
    expect_overlap();
    room_destroy(room);
    if (schedules_number() != CROWD_SCHEDULE)
        return;

    lay_dinner(schedules_crowd(), eat);
    room = new_room(&dinner);
    expect_half_eating();
    room_destroy(room);
    lay_long_table(LARGE_ROOM_SEATS);
    room = new_room(&dinner);
    expect_lone_meals();
    room_destroy(room);
    free(dinner.forks);
}

TEST(left_fork_first, 5, "every philosopher still takes its left fork first")
{
    schedules_set_count(60);
    lay_any_or_crowded_dinner(2);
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

TEST(all_but_one, 5, "the room admits all philosophers but one, and that one sleeps")
{
    schedules_set_count(60);
    lay_any_or_crowded_dinner(1);
    room = new_room(&dinner);
    const int rounds = schedules_number() == CROWD_SCHEDULE ? 1 : 2;
    for (int round = 1; round <= rounds; round++) {
        check_trying("bringing in %d philosophers one by one, for meal %d", dinner.count, round);
        fill_room();
        end_dinner();
    }
    room_destroy(room);
}

static int meals_elsewhere;

static void eat_elsewhere(int seat)
{
    CHECK(seat == 1, "eat(%d) was called, but that seat is not waiting for a meal", seat);
    meals_elsewhere++;
}

TEST(two_rooms, 2, "rooms do not interfere")
{
    schedules_set_count(20);
    const int others = schedules_number() == CROWD_SCHEDULE ? ROOMS : 1;
    pthread_mutex_t(*other_forks)[2] = calloc((size_t)others, sizeof *other_forks);
    CHECK(other_forks, "the test ran out of memory");
    struct dinner other_dinners[ROOMS];
    struct room *other_rooms[ROOMS];
    lay_dinner(4, eat);
    check_trying("making a room for 4 philosophers and %d more for 2, then filling the first",
                 others);
    room = new_room(&dinner);
    for (int i = 0; i < others; i++) {
        other_dinners[i] = (struct dinner){2, other_forks[i], eat_elsewhere};
        other_rooms[i] = new_room(&other_dinners[i]);
    }
    fill_room();
    check_trying("serving a philosopher in each other room, while the first is full");
    for (int i = 0; i < others; i++) {
        room_dine(other_rooms[i], 1);
        CHECK(meals_elsewhere == i + 1, "room_dine did not call its own dinner's eat");
        room_destroy(other_rooms[i]);
    }
    end_dinner();
    room_destroy(room);
    free(other_forks);
}

TEST(room_failed_calls, 4, "room_create returns NULL if there is no memory, and leaks none")
{
    schedules_set_count(1);
    lay_dinner(3, eat);
    while (failures_next()) {
        check_trying("making a room for %d philosophers", dinner.count);
        room = room_create(&dinner);
        const bool failed = failures_stop();
        CHECK(room || failed, "room_create returned NULL, although no call had failed");
        if (room) {
            expect_all_fed();
            room_destroy(room);
        }
    }
}
