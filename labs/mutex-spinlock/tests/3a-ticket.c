/* Task 3: the same promises, and service in the order of arrival. */
#include "checkers/threads/counters.h"
#include "rooms.h"
#include "ticket.h"

TASK(3);
CHECKER(threads);

DEFINE_KIND(ticket);

enum {
    WAITERS = 3,
    LONG_LIFE = 66000 /* Past what 16 bits can count. */
};

TEST(ticket_waits, 3, "a thread waits while this lock is held, and for no other")
{
    schedules_set_count(50);
    expect_waiting(&ticket_kind);
}

TEST(ticket_excludes, 8, "threads that ask together get in one at a time")
{
    schedules_set_count(500);
    expect_exclusion(&ticket_kind);
}

static void expect_crowd_in_order(void)
{
    struct visitor waiters[MAX_CROWD];
    struct room room = new_room(&ticket_kind);
    const int count = schedules_crowd();
    serve_crowd(&room, waiters, count);
    for (int i = 0; i < count; i++)
        CHECK(waiters[i].turn == i + 1, "Out of turn: %s was number %d to get the lock.",
              waiters[i].name, waiters[i].turn);
    ticket_destroy(room.lock);
}

TEST(ticket_in_order, 9, "threads get the lock in the order they asked for it")
{
    schedules_set_count(100);
    struct room room = new_room(&ticket_kind);
    struct visitor holder;
    struct visitor waiters[WAITERS];
    check_trying("lining up %d waiters, one by one, behind a holder that unlocks and asks again",
                 WAITERS);
    occupy(&holder, "holder", &room, 2);
    for (int i = 0; i < WAITERS; i++)
        arrive(&waiters[i], waiter_name(i), &room);
    for (int i = 0; i <= WAITERS; i++) {
        const struct visitor *due = i < WAITERS ? &waiters[i] : &holder;
        hand_over(&room, due);
        CHECK(room.inside == due, "Out of turn: %s has waited longest, but %s got the lock.",
              due->name, room.inside->name);
    }
    dismiss(&holder);
    for (int i = 0; i < WAITERS; i++)
        actor_join(waiters[i].actor);
    rush(&room);
    ticket_destroy(room.lock);
    if (schedules_number() == LARGE_SCHEDULE)
        expect_crowd_in_order();
}

static bool use_once(void *argument)
{
    const struct room *room = argument;
    ticket_lock(room->lock);
    ticket_unlock(room->lock);
    return true;
}

static void line_up(void *argument, long uses)
{
    struct room *room = argument;
    struct visitor visitors[COUNTERS_ROUNDS];
    check_trying("lining up at a lock that has been used %ld times, so that a counter may wrap",
                 uses);
    const int before = room->entries;
    occupy(&visitors[0], "holder", room, 1);
    for (int i = 1; i < COUNTERS_ROUNDS; i++) {
        start_visitor(&visitors[i], waiter_name(i - 1), room, 1, false);
        actors_settle();
    }
    actor_resume(visitors[0].actor);
    for (int i = 0; i < COUNTERS_ROUNDS; i++) {
        actor_join(visitors[i].actor);
        CHECK(visitors[i].turn == before + i, "Out of turn: %s was number %d to get the lock.",
              visitors[i].name, visitors[i].turn - before);
    }
    check_trying("using a lock billions of times on one thread, so that a counter may wrap");
}

TEST(ticket_lasts, 2, "the lock still works after many uses, when its counters wrap around")
{
    schedules_set_count(1);
    schedules_allow_steps(CROWD_STEPS + 40L * LONG_LIFE);
    struct room room = new_room(&ticket_kind);
    check_trying("using a lock billions of times on one thread, so that a counter may wrap");
    counters_run_ahead(use_once, line_up, &room);
    ticket_destroy(room.lock);

    room = new_room(&ticket_kind);
    check_trying("locking and unlocking %d times on one thread", LONG_LIFE);
    for (int i = 0; i < LONG_LIFE; i++)
        use_once(&room);
    struct visitor holder;
    struct visitor waiter;
    check_trying("asking for a held lock that has been used %d times", LONG_LIFE);
    occupy(&holder, "holder", &room, 1);
    arrive(&waiter, "waiter", &room);
    hand_over(&room, &waiter);
    dismiss(&waiter);
    actor_join(holder.actor);
    ticket_destroy(room.lock);
}

TEST(ticket_failed_calls, 1, "ticket_create gives a lock that works, or NULL if there is no memory")
{
    create_without_memory(&ticket_kind);
}
