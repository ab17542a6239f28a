/* A scenario for Helgrind and DRD. Two readers overlap, and two writers wait for them. They take
 * turns by means that the tools cannot see, so only the lock orders them. */
#ifndef TURNS_H
#define TURNS_H

#include "check.h"
#include "checkers/threads/actors.h"
#include "lock_kind.h"

#include <semaphore.h>

struct turn {
    const struct lock_kind *kind;
    void *lock;
    enum role role;
    sem_t may_leave; /* One each: a shared one would order the threads. */
};

static inline void take_turn(void *argument)
{
    struct turn *turn = argument;
    turn->kind->enter(turn->lock, turn->role);
    sem_wait(&turn->may_leave);
    turn->kind->leave(turn->lock, turn->role);
}

static inline void take_turns(const struct lock_kind *kind)
{
    static const char *const names[] = {"reader 1", "reader 2", "writer 1", "writer 2"};
    void *lock = kind->create();
    CHECK(lock, "%s_create returned NULL", kind->name);
    struct turn turns[4];
    struct actor *actors[4];
    check_trying("letting two readers and two writers come one by one, then leave");
    for (int i = 0; i < 4; i++) {
        turns[i] = (struct turn){.kind = kind, .lock = lock, .role = i < 2 ? READER : WRITER};
        sem_init(&turns[i].may_leave, 0, 0);
        actors[i] = actor_start(names[i], take_turn, &turns[i]);
        actors_settle();
    }
    for (int i = 0; i < 4; i++) {
        sem_post(&turns[i].may_leave);
        actors_settle();
    }
    for (int i = 0; i < 4; i++) {
        actor_join(actors[i]);
        sem_destroy(&turns[i].may_leave);
    }
    kind->destroy(lock);
}

#endif
