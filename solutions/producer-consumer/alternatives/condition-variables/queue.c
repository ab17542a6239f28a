/* A linked list under one mutex and two condition variables, signalled after the unlock. */
#include "queue.h"

#include <err.h>
#include <pthread.h>
#include <stdlib.h>

struct node {
    long item;
    struct node *next;
};

struct queue {
    pthread_mutex_t mutex;
    pthread_cond_t not_empty;
    pthread_cond_t not_full;
    struct node *first;
    struct node **end;
    size_t room;
    bool closed;
};

struct queue *queue_create(size_t capacity)
{
    struct queue *queue = malloc(sizeof *queue);
    if (queue)
        *queue = (struct queue){.mutex = PTHREAD_MUTEX_INITIALIZER,
                                .not_empty = PTHREAD_COND_INITIALIZER,
                                .not_full = PTHREAD_COND_INITIALIZER,
                                .end = &queue->first,
                                .room = capacity};
    return queue;
}

static long remove_first(struct queue *queue)
{
    struct node *node = queue->first;
    const long item = node->item;
    queue->first = node->next;
    if (!queue->first)
        queue->end = &queue->first;
    queue->room++;
    free(node);
    return item;
}

void queue_destroy(struct queue *queue)
{
    while (queue->first)
        remove_first(queue);
    pthread_cond_destroy(&queue->not_empty);
    pthread_cond_destroy(&queue->not_full);
    pthread_mutex_destroy(&queue->mutex);
    free(queue);
}

bool queue_put(struct queue *queue, long item)
{
    pthread_mutex_lock(&queue->mutex);
    while (queue->room == 0 && !queue->closed)
        pthread_cond_wait(&queue->not_full, &queue->mutex);
    const bool accepted = !queue->closed;
    if (accepted) {
        struct node *node = malloc(sizeof *node);
        if (!node)
            err(1, "queue_put");
        *node = (struct node){.item = item};
        *queue->end = node;
        queue->end = &node->next;
        queue->room--;
    }
    pthread_mutex_unlock(&queue->mutex);
    pthread_cond_signal(&queue->not_empty);
    return accepted;
}

bool queue_get(struct queue *queue, long *item)
{
    pthread_mutex_lock(&queue->mutex);
    while (!queue->first && !queue->closed)
        pthread_cond_wait(&queue->not_empty, &queue->mutex);
    const bool found = queue->first != NULL;
    if (found)
        *item = remove_first(queue);
    pthread_mutex_unlock(&queue->mutex);
    pthread_cond_signal(&queue->not_full);
    return found;
}

void queue_close(struct queue *queue)
{
    pthread_mutex_lock(&queue->mutex);
    queue->closed = true;
    pthread_cond_broadcast(&queue->not_empty);
    pthread_cond_broadcast(&queue->not_full);
    pthread_mutex_unlock(&queue->mutex);
}
