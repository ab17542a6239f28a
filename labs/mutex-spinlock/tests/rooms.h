/* A room is some data behind one of the student's locks, and a visitor is a thread that goes in.
 * Here too are the checks that all four locks must pass. */
#ifndef ROOMS_H
#define ROOMS_H

#include "check.h"
#include "checkers/core/failures.h"
#include "checkers/threads/schedules.h"
#include "kinds.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum {
    LARGE_SCHEDULE = 4,
    LOCKS = 1031,
    CROWD_STEPS = 4000000,
    STEPS_OF_A_TURN = 200 /* Enough to join a line, or to go in and out. */
};

struct room {
    const struct kind *kind;
    void *lock;
    char data;
    struct visitor *inside;
    int entries;
};

struct visitor {
    char name[24];
    struct room *room;
    int visits;
    int turn;   /* How many entries came before its latest. */
    bool stays; /* Inside, on each visit, until the test lets it go on. */
    struct actor *actor;
};

static inline void forbid_library_locks(const struct kind *kind)
{
    static const char instead[] = "Build the lock from <stdatomic.h>.";
    schedules_forbid("pthread_mutex", instead);
    schedules_forbid("pthread_spin", instead);
    schedules_forbid("pthread_rwlock", instead);
    schedules_forbid("pthread_cond", instead);
    if (strcmp(kind->name, "hybrid") != 0)
        schedules_forbid("sem_", instead);
}

static inline struct room new_room(const struct kind *kind)
{
    forbid_library_locks(kind);
    const struct room room = {.kind = kind, .lock = kind->create()};
    CHECK(room.lock, "%s_create returned NULL", kind->name);
    return room;
}

static inline void visit(void *argument)
{
    struct visitor *visitor = argument;
    struct room *room = visitor->room;
    for (int i = 0; i < visitor->visits; i++) {
        room->kind->lock(room->lock);
        actor_note("is inside");
        CHECK(!room->inside,
              "Two threads hold the lock: %s_lock returned to %s while %s was inside.",
              room->kind->name, visitor->name, room->inside->name);
        room->inside = visitor;
        visitor->turn = room->entries++;
        actor_writes(&room->data, "writes data");
        if (visitor->stays)
            actor_pause("stays inside");
        actor_writes(&room->data, "leaves");
        room->inside = NULL;
        room->kind->unlock(room->lock);
    }
}

static inline void start_visitor(struct visitor *visitor, const char *name, struct room *room,
                                 int visits, bool stays)
{
    *visitor = (struct visitor){.room = room, .visits = visits, .stays = stays};
    snprintf(visitor->name, sizeof visitor->name, "%s", name);
    visitor->actor = actor_start(name, visit, visitor);
}

/* Starts a visitor that stays inside once it gets there, and lets it get as far as it can. */
static inline void arrive(struct visitor *visitor, const char *name, struct room *room)
{
    start_visitor(visitor, name, room, 1, true);
    actors_settle();
}

/* The room is free, so the visitor must get in. */
static inline void occupy(struct visitor *visitor, const char *name, struct room *room, int visits)
{
    start_visitor(visitor, name, room, visits, true);
    actors_settle();
    CHECK(room->inside == visitor, "Nobody holds the lock, but %s is still waiting at %s.", name,
          actor_place(visitor->actor));
}

/* Lets the visitor that is inside leave, and returns once one of those who wait has got in. */
static inline void hand_over(struct room *room, const struct visitor *waiter)
{
    const struct visitor *holder = room->inside;
    actor_resume(holder->actor);
    actors_settle();
    CHECK(room->inside, "Nobody got the lock after %s left: %s is still waiting at %s.",
          holder->name, waiter->name, actor_place(waiter->actor));
}

/* Lets the visitor that is inside leave, and waits for it to end. */
static inline void dismiss(const struct visitor *visitor)
{
    actor_resume(visitor->actor);
    actor_join(visitor->actor);
}

/* Two or three threads go in and out as they please. */
static inline void rush(struct room *room)
{
    static const char *const names[] = {"thread 1", "thread 2", "thread 3"};
    struct visitor visitors[3];
    const int count = check_seed() % 3 == 1 ? 2 : 3;
    check_trying("locking and unlocking twice on each of %d threads", count);
    for (int i = 0; i < count; i++)
        start_visitor(&visitors[i], names[i], room, 2, false);
    for (int i = 0; i < count; i++)
        actor_join(visitors[i].actor);
}

static inline const char *waiter_name(int index)
{
    static char name[24];
    snprintf(name, sizeof name, "waiter %d", index + 1);
    return name;
}

/* A crowd lines up behind a holder, and then gets in. To save steps, each but the last is taken off
 * its core once it spins, and put back when those before it have had their turn. */
static inline void serve_crowd(struct room *room, struct visitor *waiters, int count)
{
    struct visitor holder;
    bool suspended[MAX_CROWD];
    schedules_allow_steps(CROWD_STEPS);
    check_trying("lining up %d waiters, one by one, behind a holder", count);
    occupy(&holder, "holder", room, 1);
    for (int i = 0; i < count; i++) {
        start_visitor(&waiters[i], waiter_name(i), room, 1, false);
        actors_settle_for(STEPS_OF_A_TURN);
        suspended[i] = i + 1 < count && actor_suspend(waiters[i].actor);
    }
    actor_resume(holder.actor);
    for (int i = 0; i < count; i++) {
        if (suspended[i])
            actor_resume(waiters[i].actor);
        actors_settle_for(STEPS_OF_A_TURN);
    }
    actor_join(holder.actor);
    for (int i = 0; i < count; i++)
        actor_join(waiters[i].actor);
}

static inline void expect_crowd_served(const struct kind *kind)
{
    struct visitor waiters[MAX_CROWD];
    struct room room = new_room(kind);
    serve_crowd(&room, waiters, schedules_crowd());
    kind->destroy(room.lock);
}

/* The locks have been used unequally often, so nothing that is kept for one fits another. */
static inline void expect_many_locks(const struct kind *kind)
{
    check_trying("holding %d locks at once on one thread, and then using each again", LOCKS);
    void *locks[LOCKS];
    for (int i = 0; i < LOCKS; i++) {
        locks[i] = new_room(kind).lock;
        for (int use = 0; use < i % 3; use++) {
            kind->lock(locks[i]);
            kind->unlock(locks[i]);
        }
        kind->lock(locks[i]);
    }
    for (int i = 0; i < LOCKS; i++)
        kind->unlock(locks[i]);
    for (int i = 0; i < LOCKS; i++) {
        kind->lock(locks[i]);
        kind->unlock(locks[i]);
        kind->destroy(locks[i]);
    }
}

static inline void create_without_memory(const struct kind *kind)
{
    schedules_set_count(1);
    forbid_library_locks(kind);
    while (failures_next()) {
        check_trying("making a lock, and using it on two threads");
        struct room room = {.kind = kind, .lock = kind->create()};
        const bool failed = failures_stop();
        CHECK(room.lock || failed, "%s_create returned NULL, although no call had failed.",
              kind->name);
        if (!room.lock)
            continue;
        struct visitor holder;
        struct visitor waiter;
        occupy(&holder, "holder", &room, 1);
        arrive(&waiter, "waiter", &room);
        hand_over(&room, &waiter);
        actor_join(holder.actor);
        dismiss(&waiter);
        kind->destroy(room.lock);
    }
}

static inline void expect_exclusion(const struct kind *kind)
{
    struct room room = new_room(kind);
    rush(&room);
    kind->destroy(room.lock);
}

static inline void expect_waiting(const struct kind *kind)
{
    struct visitor holder;
    struct visitor waiter;
    struct visitor neighbour;
    struct room room = new_room(kind);
    check_trying("asking for a lock that another thread holds");
    occupy(&holder, "holder", &room, 1);
    arrive(&waiter, "waiter", &room);

    check_trying("making and using a second lock while the first is held");
    struct room other = new_room(kind);
    occupy(&neighbour, "neighbour", &other, 1);
    dismiss(&neighbour);
    kind->destroy(other.lock);

    check_trying("unlocking while another thread waits");
    hand_over(&room, &waiter);
    actor_join(holder.actor);
    dismiss(&waiter);
    kind->destroy(room.lock);
    if (schedules_number() == LARGE_SCHEDULE)
        expect_many_locks(kind);
}

#endif
