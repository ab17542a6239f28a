/* Semaphores alone, with one as a lock for each end of the ring. Closing stores an end mark behind
 * the last item, so consumers never look at anything that the producers' lock guards. */
#include "queue.h"

#include <semaphore.h>
#include <stdlib.h>

struct slot {
    long item;
    bool is_end;
};

struct side {
    sem_t ready;
    sem_t lock;
    size_t position;
};

struct queue {
    struct side producers;
    struct side consumers;
    bool closed; /* Under the producers' lock. */
    size_t size; /* One more than the capacity: the end mark always fits. */
    struct slot slots[];
};

static void prepare(struct side *side, size_t ready)
{
    sem_init(&side->ready, 0, (unsigned)ready);
    sem_init(&side->lock, 0, 1);
}

struct queue *queue_create(size_t capacity)
{
    struct queue *queue = calloc(1, sizeof *queue + (capacity + 1) * sizeof(struct slot));
    if (queue) {
        queue->size = capacity + 1;
        prepare(&queue->producers, capacity);
        prepare(&queue->consumers, 0);
    }
    return queue;
}

void queue_destroy(struct queue *queue)
{
    sem_destroy(&queue->producers.ready);
    sem_destroy(&queue->producers.lock);
    sem_destroy(&queue->consumers.ready);
    sem_destroy(&queue->consumers.lock);
    free(queue);
}

static bool append(struct queue *queue, struct slot slot)
{
    sem_wait(&queue->producers.lock);
    const bool open = !queue->closed;
    if (open) {
        queue->slots[queue->producers.position++ % queue->size] = slot;
        queue->closed = slot.is_end;
        sem_post(&queue->consumers.ready);
    }
    if (queue->closed)
        sem_post(&queue->producers.ready);
    sem_post(&queue->producers.lock);
    return open;
}

bool queue_put(struct queue *queue, long item)
{
    sem_wait(&queue->producers.ready);
    return append(queue, (struct slot){.item = item});
}

bool queue_get(struct queue *queue, long *item)
{
    sem_wait(&queue->consumers.lock);
    sem_wait(&queue->consumers.ready); /* Safe under this lock, which no producer needs. */
    const struct slot slot = queue->slots[queue->consumers.position % queue->size];
    if (!slot.is_end) {
        *item = slot.item;
        queue->consumers.position++;
    }
    sem_post(slot.is_end ? &queue->consumers.ready : &queue->producers.ready);
    sem_post(&queue->consumers.lock);
    return !slot.is_end;
}

void queue_close(struct queue *queue)
{
    append(queue, (struct slot){.is_end = true});
}
