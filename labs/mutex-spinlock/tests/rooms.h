/* A room is some data behind one of the student's locks, and a visitor is a thread that goes in.
 * Here too are the checks that all four locks must pass. */
#ifndef ROOMS_H
#define ROOMS_H

#include "check.h"
#include "checkers/threads/schedules.h"
#include "kinds.h"

#include <stddef.h>
#include <string.h>

struct room {
    const struct kind *kind;
    void *lock;
    char data;
    struct visitor *inside;
};

struct visitor {
    const char *name;
    struct room *room;
    int visits;
    bool stays; /* Inside, on each visit, until the test lets it go on. */
    struct actor *actor;
};

static inline struct room new_room(const struct kind *kind)
{
    static const char instead[] = "Build the lock from <stdatomic.h>.";
    schedules_forbid("pthread_mutex", instead);
    schedules_forbid("pthread_spin", instead);
    schedules_forbid("pthread_rwlock", instead);
    schedules_forbid("pthread_cond", instead);
    if (strcmp(kind->name, "hybrid") != 0)
        schedules_forbid("sem_", instead);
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
    *visitor = (struct visitor){.name = name, .room = room, .visits = visits, .stays = stays};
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
}

#endif
