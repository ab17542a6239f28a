/* A bounded queue from two counting semaphores and a mutex.
 *
 * Closing adds one token to each semaphore that stands for no item and no slot. A thread that wakes
 * to find the queue closed puts its token back, so one token wakes every sleeper in turn, and every
 * thread that comes later. */
#include "queue.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

struct queue {
    sem_t items;
    sem_t spaces;
    pthread_mutex_t mutex; /* Guards the fields below. */
    long *slots;
    size_t capacity;
    size_t head;
    size_t count;
    bool closed;
};

struct queue *queue_create(size_t capacity)
{
    struct queue *queue = malloc(sizeof *queue);
    long *slots = calloc(capacity, sizeof *slots);
    if (!queue || !slots) {
        free(queue);
        free(slots);
        return NULL;
    }
    *queue = (struct queue){.slots = slots, .capacity = capacity};
    sem_init(&queue->items, 0, 0);
    sem_init(&queue->spaces, 0, (unsigned)capacity);
    pthread_mutex_init(&queue->mutex, NULL);
    return queue;
}

void queue_destroy(struct queue *queue)
{
    sem_destroy(&queue->items);
    sem_destroy(&queue->spaces);
    pthread_mutex_destroy(&queue->mutex);
    free(queue->slots);
    free(queue);
}

bool queue_put(struct queue *queue, long item)
{
    /* The semaphore comes first: asleep with the mutex, we would lock out whoever could wake us. */
    sem_wait(&queue->spaces);
    pthread_mutex_lock(&queue->mutex);
    const bool accepted = !queue->closed;
    if (accepted) {
        queue->slots[(queue->head + queue->count) % queue->capacity] = item;
        queue->count++;
    }
    pthread_mutex_unlock(&queue->mutex);
    sem_post(accepted ? &queue->items : &queue->spaces);
    return accepted;
}

bool queue_get(struct queue *queue, long *item)
{
    sem_wait(&queue->items);
    pthread_mutex_lock(&queue->mutex);
    /* Asking for the count, not for `closed`, lets a closed queue drain. */
    const bool found = queue->count > 0;
    if (found) {
        *item = queue->slots[queue->head];
        queue->head = (queue->head + 1) % queue->capacity;
        queue->count--;
    }
    pthread_mutex_unlock(&queue->mutex);
    sem_post(found ? &queue->spaces : &queue->items);
    return found;
}

void queue_close(struct queue *queue)
{
    pthread_mutex_lock(&queue->mutex);
    queue->closed = true;
    pthread_mutex_unlock(&queue->mutex);
    sem_post(&queue->items);
    sem_post(&queue->spaces);
}
