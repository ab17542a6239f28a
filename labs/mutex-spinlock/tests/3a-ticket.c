/* Task 3: the same promises, and service in the order of arrival. */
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

TEST(ticket_in_order, 10, "threads get the lock in the order they asked for it")
{
    static const char *const names[WAITERS] = {"waiter 1", "waiter 2", "waiter 3"};
    schedules_set_count(100);
    struct room room = new_room(&ticket_kind);
    struct visitor holder;
    struct visitor waiters[WAITERS];
    check_trying("lining up %d waiters, one by one, behind a holder that unlocks and asks again",
                 WAITERS);
    occupy(&holder, "holder", &room, 2);
    for (int i = 0; i < WAITERS; i++)
        arrive(&waiters[i], names[i], &room);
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
}

TEST(ticket_lasts, 2, "the lock still works after many uses")
{
    schedules_set_count(1);
    schedules_allow_steps(40L * LONG_LIFE);
    struct room room = new_room(&ticket_kind);
    check_trying("locking and unlocking %d times on one thread", LONG_LIFE);
    for (int i = 0; i < LONG_LIFE; i++) {
        ticket_lock(room.lock);
        ticket_unlock(room.lock);
    }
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
