/* Single calls of the queue's functions, each on a thread of its own, for tests to script. */
#ifndef CALLS_H
#define CALLS_H

#include "check.h"
#include "checkers/threads/actors.h"
#include "queue.h"

#include <stdio.h>

/* What *item holds before queue_get, so that forgetting to write it shows. */
enum {
    UNWRITTEN = -777
};

struct call {
    struct queue *queue;
    long item;
    bool returned; /* The function's result, once the actor is done. */
    struct actor *actor;
};

/* number itself in the first schedule, and another item in each of the rest. */
static inline long seeded_item(long number)
{
    return number + 100 * (long)((check_seed() - 1) % 1000000007);
}

static inline struct queue *new_queue(size_t capacity)
{
    struct queue *queue = queue_create(capacity);
    CHECK(queue, "queue_create returned NULL");
    return queue;
}

static inline void expect_put(struct queue *queue, long item)
{
    CHECK(queue_put(queue, item), "queue_put(%ld) returned false, but the queue is open", item);
}

static inline void expect_get(struct queue *queue, long expected)
{
    long item = UNWRITTEN;
    CHECK(queue_get(queue, &item), "queue_get returned false, but %ld is in the queue", expected);
    CHECK(item != UNWRITTEN, "queue_get returned true, but wrote nothing to *item");
    CHECK(item == expected, "queue_get gave %ld, but the oldest item is %ld", item, expected);
}

/* A queue that holds 1, 2, ..., capacity. */
static inline struct queue *filled_queue(size_t capacity)
{
    struct queue *queue = new_queue(capacity);
    for (size_t count = 1; count <= capacity; count++) {
        check_trying("putting item %zu into a queue of capacity %zu", count, capacity);
        expect_put(queue, (long)count);
    }
    return queue;
}

static inline void call_put(void *argument)
{
    struct call *call = argument;
    call->returned = queue_put(call->queue, call->item);
}

static inline void call_get(void *argument)
{
    struct call *call = argument;
    call->returned = queue_get(call->queue, &call->item);
}

static inline void call_close(void *argument)
{
    const struct call *call = argument;
    queue_close(call->queue);
}

static inline void start_put(struct call *call, const char *name, struct queue *queue, long item)
{
    *call = (struct call){.queue = queue, .item = item};
    call->actor = actor_start(name, call_put, call);
}

static inline void start_get(struct call *call, const char *name, struct queue *queue)
{
    *call = (struct call){.queue = queue, .item = UNWRITTEN};
    call->actor = actor_start(name, call_get, call);
}

static inline void start_close(struct call *call, const char *name, struct queue *queue)
{
    *call = (struct call){.queue = queue};
    call->actor = actor_start(name, call_close, call);
}

/* Such as "consumer 3". It lasts until the next call. */
static inline const char *numbered(const char *role, int number)
{
    static char name[24];
    snprintf(name, sizeof name, "%s %d", role, number);
    return name;
}

#endif
