/* Mutexes, semaphores and the rest. The model keeps its own state for each, and writes a token into
 * the program's variable, by which it can tell one that was never initialised or is a copy. */
#ifndef LABKIT_OBJECTS_H
#define LABKIT_OBJECTS_H

#include "model.h"

enum object_kind {
    OBJECT_NONE,
    OBJECT_MUTEX,
    OBJECT_SPINLOCK,
    OBJECT_CRITICAL,
    OBJECT_OPENMP_LOCK,
    OBJECT_RWLOCK, /* The last of the locks. */
    OBJECT_SEMAPHORE,
    OBJECT_CONDITION,
    OBJECT_BARRIER,
    OBJECT_ONCE
};

struct object {
    enum object_kind kind;
    const void *address;
    char name[OBJECT_NAME_SIZE]; /* Empty unless the test named it. */
    struct site made_at;
    struct site destroyed_at; /* 0 while it lives. */
    int variety;              /* A mutex's type; a semaphore's first value; a barrier's size. */
    long count;               /* Times locked; readers; tokens; arrivals; 1 when a once is done. */
    struct thread *holder;    /* For a semaphore, its last taker. */
    struct site taken_at;
    uint64_t taken_in_call;  /* The holder's looping.calls at the time. */
    const char *signal_fate; /* Of a condition's last signal, if it left someone out. */
    struct site signalled_at;
    struct clock clock;
    struct clock readers_clock;
    uint16_t read_locks[MAX_THREADS];
};

void objects_prepare(void);

struct object *objects_create(enum object_kind kind, volatile void *variable);

/* Ends the schedule if the variable is not fit for use. */
struct object *objects_find(enum object_kind kind, void *variable);

/* Takes a step, with `cell` in the table, then finds the object. */
struct object *objects_step(enum object_kind kind, volatile void *variable, const char *cell);

/* Ends the schedule if the object has been destroyed or freed. */
void objects_check(const struct object *object);

int objects_destroy(enum object_kind kind, volatile void *variable);

void objects_set_count(struct object *object, long count);

/* The deadline of a call that does not wait at all. */
enum {
    NO_WAIT = -1
};

/* Waits until is_ready(object). Returns 0, or EBUSY or ETIMEDOUT if it gave up. */
int objects_await(struct object *object, bool (*is_ready)(const struct object *), int64_t deadline);

/* The kind of object on which the thread sleeps, or OBJECT_NONE. */
enum object_kind objects_awaited_kind(const struct thread *thread);

const char *objects_kind_name(enum object_kind kind);

/* The next lock after `previous`, which may be NULL, that the thread holds; or NULL. */
const struct object *objects_next_held(const struct thread *thread, const struct object *previous);

#endif
