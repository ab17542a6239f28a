/* Task 2: the same promises, and waiters that leave the lock's cache line alone. */
#include "rooms.h"
#include "ttas.h"

TASK(2);
CHECKER(threads);

DEFINE_KIND(ttas);

TEST(ttas_waits, 3, "a thread waits while this lock is held, and for no other")
{
    schedules_set_count(50);
    expect_waiting(&ttas_kind);
}

TEST(ttas_excludes, 7, "threads that ask together get in one at a time")
{
    schedules_set_count(500);
    expect_exclusion(&ttas_kind);
    if (schedules_number() == 500)
        expect_crowd_served(&ttas_kind);
}

static long writes_of(const struct visitor *visitor)
{
    return actor_counts(visitor->actor).atomic_writes;
}

TEST(ttas_only_reads, 11, "a waiter writes nothing while the lock is held")
{
    schedules_set_count(100);
    struct room room = new_room(&ttas_kind);
    struct visitor holder;
    struct visitor waiters[2];
    check_trying("counting the writes of threads that wait for a held lock");
    occupy(&holder, "holder", &room, 1);
    for (int i = 0; i < 2; i++) {
        arrive(&waiters[i], i == 0 ? "waiter 1" : "waiter 2", &room);
        CHECK(writes_of(&waiters[i]) <= 1,
              "Expected at most 1 write while the lock was held, but %s made %ld, the last at %s.\n"
              "An exchange or a compare-and-exchange is a write even when it fails.",
              waiters[i].name, writes_of(&waiters[i]), actor_write_place(waiters[i].actor));
    }

    /* Both may see the lock free and try for it, so the count starts once one has won. */
    check_trying("unlocking for two waiters, and counting the writes of the one that loses");
    hand_over(&room, &waiters[0]);
    const struct visitor *loser = &waiters[room.inside == &waiters[0]];
    const long before = writes_of(loser);
    actors_settle();
    CHECK(writes_of(loser) == before,
          "%s lost, and should go back to reading, but it keeps writing at %s.", loser->name,
          actor_write_place(loser->actor));

    hand_over(&room, loser);
    dismiss(loser);
    actor_join(holder.actor);
    for (int i = 0; i < 2; i++)
        actor_join(waiters[i].actor);
    rush(&room);
    ttas_destroy(room.lock);
}

TEST(ttas_failed_calls, 1, "ttas_create gives a lock that works, or NULL if there is no memory")
{
    create_without_memory(&ttas_kind);
}
