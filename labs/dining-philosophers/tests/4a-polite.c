/* Task 4: no livelock, and no waiting with a fork in hand. */
#include "diners.h"
#include "polite.h"

#include <unistd.h>

TASK(4);
CHECKER(threads);

enum {
    WAIT_MICROSECONDS = 5000,
    LOOKS = 80,
    LOOKS_OF_A_WAIT = 20 /* Far longer than it takes to try one fork and put down another. */
};

static void dine(int seat)
{
    polite_dine(&dinner, seat);
}

TEST(polite_dinner, 9, "every philosopher eats, even if all move in step")
{
    schedules_set_count(400);
    lay_any_or_crowded_dinner(1);
    expect_all_fed();
}

TEST(forks_come_free, 4, "philosophers who have all been waiting do not fall into step")
{
    schedules_set_count(100);
    lay_any_dinner();
    check_trying("keeping every fork from %d philosophers, then freeing all at once", dinner.count);
    for (int seat = 0; seat < dinner.count; seat++)
        pthread_mutex_lock(&forks[seat]);
    for (int seat = 0; seat < dinner.count; seat++)
        start_diner(seat, 1);
    usleep(WAIT_MICROSECONDS);
    schedules_favour_earlier(true);
    for (int seat = 0; seat < dinner.count; seat++)
        pthread_mutex_unlock(&forks[seat]);
    schedules_favour_earlier(false);
    end_dinner();
}

TEST(polite_overlap, 4, "philosophers who share no fork eat together")
{
    schedules_set_count(5);
    lay_roomy_dinner();
    expect_overlap();
    if (schedules_number() == CROWD_SCHEDULE)
        expect_large_dinners();
}

/* Holds one of a seat's forks, `busy`, and keeps looking at the other. The pauses are uneven, so
 * that the looks cannot fall into step with the philosopher's loop. */
static void expect_empty_hands(int seat, int other, int busy, bool for_long)
{
    struct generator numbers = {check_seed()};
    check_trying("serving philosopher %d of %d, as the test holds fork %d", seat, dinner.count,
                 busy);
    pthread_mutex_lock(&forks[busy]);
    start_diner(seat, 1);
    struct actor *actor = diners[seat].actor;
    if (for_long)
        actors_settle();
    long tries = 0;
    int looks_held = 0;
    int looks_since_try = 0;
    for (int look = 0; look < LOOKS || looks_held > 0; look++) {
        usleep(generator_below(&numbers, 3));
        const bool held = is_held(other);
        CHECK(diners[seat].meals == 0, "philosopher %d ate without fork %d", seat, busy);
        looks_held = held ? looks_held + 1 : 0;
        looks_since_try =
            held && actor_counts(actor).failed_tries == tries ? looks_since_try + 1 : 0;
        tries = actor_counts(actor).failed_tries;
        CHECK(looks_since_try < LOOKS_OF_A_WAIT,
              "philosopher %d waits at %s with fork %d in hand. It must put that down first", seat,
              actor_place(actor), other);
        CHECK(looks_held < LOOKS,
              "philosopher %d keeps fork %d in hand while it tries again and again for fork %d",
              seat, other, busy);
    }
    const struct actor_counts counts = actor_counts(actor);
    CHECK(counts.naps_holding == 0, "philosopher %d naps or yields with fork %d in hand", seat,
          other);
    CHECK(counts.failed_tries_holding <= counts.unlocks + 1,
          "philosopher %d tries more than once for fork %d before it puts down fork %d", seat, busy,
          other);
    pthread_mutex_unlock(&forks[busy]);
    actor_join(actor);
}

TEST(empty_hands, 8, "a philosopher who cannot have both forks waits with neither")
{
    schedules_set_count(40);
    lay_any_dinner();
    for (int seat = 0; seat < dinner.count; seat++) {
        /* Once, the looks begin only after thousands of tries. */
        const bool for_long = schedules_number() == CROWD_SCHEDULE && seat == 0;
        expect_empty_hands(seat, seat, ring(seat + 1), for_long);
        expect_empty_hands(seat, ring(seat + 1), seat, for_long);
    }
}
