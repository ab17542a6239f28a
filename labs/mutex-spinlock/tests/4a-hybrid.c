/* Task 4: the same promises, from a lock whose waiters spin for a while and then sleep. */
#include "hybrid.h"
#include "rooms.h"

TASK(4);
CHECKER(threads);

DEFINE_KIND(hybrid);

enum {
    SLEEPERS = 3,
    /* Three for each try, and a few for going to sleep. */
    MAX_OPERATIONS = 3 * HYBRID_MOST_TRIES + 10,
    QUIET_USES = MAX_OPERATIONS + 1
};

/* Holds the lock until a second thread has fallen asleep on it, then lets both finish. Returns how
 * many operations that thread made before it slept. */
static long outlast_waiter(struct room *room)
{
    struct visitor holder;
    struct visitor waiter;
    occupy(&holder, "holder", room, 1);
    start_visitor(&waiter, "waiter", room, 1, false);
    actors_settle_asleep();
    const struct actor_counts counts = actor_counts(waiter.actor);
    dismiss(&holder);
    actor_join(waiter.actor);

    /* A failed exchange is in both of the last two counts, and a sem_trywait only in the last. */
    return counts.atomic_reads + (counts.atomic_writes > counts.failed_tries ? counts.atomic_writes
                                                                             : counts.failed_tries);
}

TEST(hybrid_waits, 3, "a thread waits while this lock is held, and for no other")
{
    schedules_set_count(50);
    expect_waiting(&hybrid_kind);
}

TEST(hybrid_sleeps, 8, "waiters fall asleep, and each is woken in the end")
{
    static const char *const names[SLEEPERS] = {"waiter 1", "waiter 2", "waiter 3"};
    schedules_set_count(200);
    struct room room = new_room(&hybrid_kind);
    struct visitor holder;
    struct visitor waiters[SLEEPERS];
    check_trying("holding the lock for a long time while %d threads wait", SLEEPERS);
    occupy(&holder, "holder", &room, 1);
    for (int i = 0; i < SLEEPERS; i++)
        start_visitor(&waiters[i], names[i], &room, 1, true);
    actors_settle_asleep();

    check_trying("passing the lock from one sleeper to the next");
    for (int i = 0; i <= SLEEPERS && room.inside; i++) {
        actor_resume(room.inside->actor);
        actors_settle_asleep();
    }
    actor_join(holder.actor);
    for (int i = 0; i < SLEEPERS; i++)
        actor_join(waiters[i].actor);

    check_trying("unlocking and at once locking again, while 2 threads sleep");
    occupy(&holder, "holder", &room, 3);
    for (int i = 0; i < 2; i++)
        start_visitor(&waiters[i], names[i], &room, 1, false);
    actors_settle_asleep();
    holder.stays = false;
    dismiss(&holder);
    for (int i = 0; i < 2; i++)
        actor_join(waiters[i].actor);
    hybrid_destroy(room.lock);
}

TEST(hybrid_excludes, 14, "whenever the holder unlocks, no wake-up is lost and none lets two in")
{
    schedules_set_count(1000);
    struct room room = new_room(&hybrid_kind);
    rush(&room);

    struct visitor holder;
    struct visitor waiter;
    check_trying("asking for a held lock, after other threads have fought over it and gone");
    occupy(&holder, "holder", &room, 1);
    start_visitor(&waiter, "waiter", &room, 1, false);
    actors_settle();
    dismiss(&holder);
    actor_join(waiter.actor);
    hybrid_destroy(room.lock);
}

TEST(hybrid_spins_first, 6, "a waiter tries from 10 to 1,000 times before it sleeps")
{
    schedules_set_count(100);
    struct room room = new_room(&hybrid_kind);
    check_trying("counting the tries of a thread that waits for a held lock");
    const long operations = outlast_waiter(&room);
    CHECK(operations >= HYBRID_FEWEST_TRIES,
          "Expected at least %d tries before the waiter slept, but it made no more than %ld.",
          HYBRID_FEWEST_TRIES, operations);
    CHECK(operations <= MAX_OPERATIONS,
          "Expected at most %d tries before the waiter slept, but it went to the lock %ld times.",
          HYBRID_MOST_TRIES, operations);
    rush(&room);
    hybrid_destroy(room.lock);
    check_trying("destroying the lock");
    CHECK(!schedules_leak(), "The memory from %s was never freed.", schedules_leak());
}

TEST(hybrid_no_stray_tokens, 4, "unlocking with nobody waiting leaves no wake-ups behind")
{
    schedules_set_count(5);
    struct room room = new_room(&hybrid_kind);
    check_trying("making one thread wait for the lock");
    outlast_waiter(&room);
    check_trying("making a thread wait again, after %d uses of the lock with nobody waiting",
                 QUIET_USES);
    for (int i = 0; i < QUIET_USES; i++) {
        hybrid_lock(room.lock);
        hybrid_unlock(room.lock);
    }
    const long operations = outlast_waiter(&room);
    CHECK(operations <= MAX_OPERATIONS,
          "Expected at most %d tries before the waiter slept, but it went to the lock %ld times.\n"
          "Did the earlier unlocks leave tokens in the semaphore?",
          HYBRID_MOST_TRIES, operations);
    rush(&room);
    hybrid_destroy(room.lock);
}
