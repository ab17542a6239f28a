/* Tasks 2 and 3: a bounded queue. queue.h says what each function must do.
 * A line such as `(void)queue;` only quiets a warning: delete it once you use the name. */
#include "queue.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

struct queue {
    size_t capacity;
    /* TODO(task 2): a ring of slots, its head and count, two semaphores and a mutex. */
};

struct queue *queue_create(size_t capacity)
{
    /* TODO(task 2): allocate the queue and its slots, and initialise every field. */
    (void)capacity;
    return NULL;
}

void queue_destroy(struct queue *queue)
{
    /* TODO(task 2): undo all that queue_create did. */
    (void)queue;
}

bool queue_put(struct queue *queue, long item)
{
    /* TODO(task 2): wait for a free slot, store the item, then tell a consumer. */
    /* TODO(task 3): refuse the item if the queue is closed. */
    (void)queue;
    (void)item;
    return false;
}

bool queue_get(struct queue *queue, long *item)
{
    /* TODO(task 2): wait for an item, take it, then tell a producer. */
    /* TODO(task 3): return false if the queue is closed and nothing is left. */
    (void)queue;
    (void)item;
    return false;
}

void queue_close(struct queue *queue)
{
    /* TODO(task 3): mark the queue closed, and see that every sleeper wakes. */
    (void)queue;
}
