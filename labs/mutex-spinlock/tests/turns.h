/* For Helgrind and DRD: two threads add to a counter under a lock. They take turns by means that
 * the tools cannot see, so that only the lock orders them and every run is the same. */
#ifndef TURNS_H
#define TURNS_H

#include "check.h"
#include "checkers/threads/actors.h"
#include "kinds.h"

struct counter {
    const struct kind *kind;
    void *lock;
    long value;
};

static inline void add_one(void *argument)
{
    struct counter *counter = argument;
    counter->kind->lock(counter->lock);
    counter->value++;
    counter->kind->unlock(counter->lock);
}

static inline void take_turns(const struct kind *kind)
{
    struct counter counter = {kind, kind->create(), 0};
    CHECK(counter.lock, "%s_create returned NULL", kind->name);
    check_trying("adding to a counter under the lock, on two threads that take turns");
    struct actor *one = actor_start("thread 1", add_one, &counter);
    actors_settle();
    struct actor *two = actor_start("thread 2", add_one, &counter);
    actors_settle();
    CHECK(actor_done(one) && actor_done(two), "A thread is stuck in %s_lock or %s_unlock.",
          kind->name, kind->name);
    CHECK(counter.value == 2, "expected the counter to reach 2, got %ld", counter.value);
    kind->destroy(counter.lock);
}

#endif
