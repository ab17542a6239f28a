/* Philosophers for tests to script, and the checks that tasks 1, 2 and 4 share. The forks are the
 * test's own, so it can hold one to stop a philosopher half way, and try one to see if it is held.
 */
#ifndef DINERS_H
#define DINERS_H

#include "check.h"
#include "checkers/threads/schedules.h"
#include "forks.h"
#include "generator.h"

#include <stdlib.h>

enum {
    ROOMY_SEATS = 32,
    LONG_TABLE_SEATS = 100003,
    CROWD_SCHEDULE = 4,
    CROWD_STEPS = 4000000
};
static_assert((int)MAX_SEATS >= (int)MAX_CROWD, "a crowd must fit at the table");

/* Calls the function under test. Each file that includes this one defines it. */
static void dine(int seat);

struct diner {
    struct actor *actor;
    int seat;
    int appetite; /* How many meals it asks for. */
    int meals;    /* How many it has begun. */
    bool lingers; /* It stays in eat until the test resumes it. */
    bool hungry;
    bool eating;
};

static struct diner diners[MAX_SEATS];
static int lone_seat; /* The one that is hungry at a long table. */

static inline void eat(int seat)
{
    CHECK(seat >= 0 && seat < dinner.count && diners[seat].hungry,
          "eat(%d) was called, but that seat is not waiting for a meal", seat);
    struct diner *diner = &diners[seat];
    for (int side = -1; side <= 1; side += 2)
        CHECK(!diners[ring(seat + side)].eating,
              "philosophers %d and %d ate at the same time, but they share a fork", seat,
              ring(seat + side));
    diner->hungry = false;
    diner->eating = true;
    diner->meals++;
    if (diner->lingers)
        actor_pause("eats on");
    else
        actor_note("eats");
    diner->eating = false;
}

/* Small rings deadlock soonest, and a ring may be odd or even. */
static inline void lay_any_dinner(void)
{
    static const int counts[] = {7, 4, 3, 2, 5};
    lay_dinner(counts[check_seed() % 5], eat);
}

/* As lay_any_dinner, but one schedule has so many seats that a crowd of threads is needed. */
static inline void lay_any_or_crowded_dinner(int threads_for_a_seat)
{
    if (schedules_number() != CROWD_SCHEDULE) {
        lay_any_dinner();
        return;
    }
    schedules_allow_steps(CROWD_STEPS);
    lay_dinner(schedules_crowd() / threads_for_a_seat, eat);
}

/* Five seats or more. Every fifth schedule has a large ring, of a seeded size. */
static inline void lay_roomy_dinner(void)
{
    struct generator numbers = {check_seed()};
    const int large = 8 + (int)generator_below(&numbers, ROOMY_SEATS - 7);
    lay_dinner(check_seed() % 5 == 0 ? large : 5 + (int)(check_seed() % 3), eat);
}

static inline int any_seat(void)
{
    return (int)(generator_mix(check_seed()) % (uint64_t)dinner.count);
}

static inline void have_meals(void *argument)
{
    struct diner *diner = argument;
    for (int i = 0; i < diner->appetite; i++) {
        diner->hungry = true;
        dine(diner->seat);
        CHECK(!diner->hungry, "your function returned without calling eat(%d)", diner->seat);
    }
}

static inline void start_diner(int seat, int appetite)
{
    for (int side = 0; side <= 1; side++) {
        char name[24];
        snprintf(name, sizeof name, "fork %d", ring(seat + side));
        schedules_name_mutex(&forks[ring(seat + side)], name);
    }
    diners[seat] = (struct diner){.seat = seat, .appetite = appetite};
    diners[seat].actor = actor_start(philosopher_name(seat), have_meals, &diners[seat]);
}

static inline bool is_held(int fork)
{
    if (pthread_mutex_trylock(&dinner.forks[fork]) != 0)
        return true;
    pthread_mutex_unlock(&dinner.forks[fork]);
    return false;
}

/* Starts a philosopher whose forks are free, and leaves it eating. */
static inline void start_long_meal(int seat)
{
    struct diner *diner = &diners[seat];
    start_diner(seat, 1);
    diner->lingers = true;
    actors_settle();
    CHECK(diner->eating, "philosopher %d is held up at %s, although forks %d and %d are free", seat,
          actor_place(diner->actor), seat, ring(seat + 1));
}

/* Lets every philosopher finish, and checks that no fork is still held. */
static inline void end_dinner(void)
{
    for (int seat = 0; seat < dinner.count; seat++)
        if (diners[seat].lingers)
            actor_resume(diners[seat].actor);
    for (int seat = 0; seat < dinner.count; seat++) {
        if (diners[seat].actor)
            actor_join(diners[seat].actor);
        diners[seat] = (struct diner){0};
    }
    for (int fork = 0; fork < dinner.count; fork++)
        CHECK(!is_held(fork), "everybody has finished, but fork %d was not put down", fork);
}

static inline void expect_all_fed(void)
{
    check_trying("serving two meals each to %d philosophers", dinner.count);
    for (int seat = 0; seat < dinner.count; seat++)
        start_diner(seat, 2);
    end_dinner();
}

/* For a dinner of five or more. */
static inline void expect_overlap(void)
{
    const int eater = any_seat();
    const int neighbour = ring(eater + 1);
    const int across = ring(eater + 3);
    check_trying("serving philosopher %d of %d alone", eater, dinner.count);
    start_long_meal(eater);
    for (int fork = 0; fork < dinner.count; fork++) {
        const bool needed = fork == eater || fork == neighbour;
        CHECK(is_held(fork) == needed,
              "philosopher %d eats %s fork %d, but its forks are %d and %d", eater,
              needed ? "without" : "holding", fork, eater, neighbour);
    }

    check_trying("serving philosopher %d of %d, as %d eats and %d waits", across, dinner.count,
                 eater, neighbour);
    start_diner(neighbour, 1);
    actors_settle();
    start_long_meal(across);
    end_dinner();
}

static inline void expect_half_eating(void)
{
    check_trying("serving every second one of %d philosophers at once", dinner.count);
    for (int seat = 0; seat + 1 < dinner.count; seat += 2)
        start_long_meal(seat);
    end_dinner();
}

static inline void eat_alone(int seat)
{
    CHECK(seat == lone_seat, "eat(%d) was called, but that seat is not waiting for a meal", seat);
    for (int side = 0; side <= 1; side++)
        CHECK(is_held(ring(seat + side)), "philosopher %d ate without fork %d", seat,
              ring(seat + side));
    lone_seat = -1;
}

/* A ring too large to give each seat a thread. The caller frees its forks, whose zeroes are what
 * PTHREAD_MUTEX_INITIALIZER gives. */
static inline void lay_long_table(int count)
{
    dinner = (struct dinner){count, calloc((size_t)count, sizeof(pthread_mutex_t)), eat_alone};
    CHECK(dinner.forks, "the test ran out of memory");
}

/* Serves the seats on each side of every power of two, one after another, and the last seat. */
static inline void expect_lone_meals(void)
{
    for (int power = 1; power < 2 * dinner.count; power *= 2) {
        for (int next = power - 1; next <= power; next++) {
            const int seat = lone_seat = next < dinner.count ? next : dinner.count - 1;
            check_trying("serving philosopher %d of %d alone", seat, dinner.count);
            dine(seat);
            CHECK(lone_seat != seat, "your function returned without calling eat(%d)", seat);
            CHECK(!is_held(seat) && !is_held(ring(seat + 1)),
                  "philosopher %d did not put down both forks", seat);
        }
    }
}

/* For a function that keeps nothing between meals, after a smaller dinner. */
static inline void expect_large_dinners(void)
{
    lay_dinner(schedules_crowd(), eat);
    expect_half_eating();
    lay_long_table(LONG_TABLE_SEATS);
    expect_lone_meals();
    free(dinner.forks);
}

/* Holds one of a seat's forks, `busy`, and says whether the philosopher waits with the other in
 * hand. */
static inline bool waits_holding(int seat, int other, int busy)
{
    check_trying("serving philosopher %d of %d, as the test holds fork %d", seat, dinner.count,
                 busy);
    pthread_mutex_lock(&forks[busy]);
    start_diner(seat, 1);
    actors_settle_asleep();
    CHECK(diners[seat].meals == 0, "philosopher %d ate without fork %d", seat, busy);
    const bool holding = is_held(other);
    pthread_mutex_unlock(&forks[busy]);
    actor_join(diners[seat].actor);
    return holding;
}

/* Finds out which fork a seat takes first, by denying it each in turn. */
static inline bool takes_left_first(int seat)
{
    const bool keeps_left = waits_holding(seat, seat, ring(seat + 1));
    const bool keeps_right = waits_holding(seat, ring(seat + 1), seat);
    check_trying("denying philosopher %d of %d each of its forks in turn", seat, dinner.count);
    CHECK(keeps_left || keeps_right,
          "philosopher %d waited with empty hands both times. In this task it takes its\n"
          "first fork, and keeps that while it waits for the second",
          seat);
    CHECK(!keeps_left || !keeps_right,
          "philosopher %d took its left fork first one time, and its right fork the other.\n"
          "In this task a seat's first fork is always the same",
          seat);
    return keeps_left;
}

#endif
