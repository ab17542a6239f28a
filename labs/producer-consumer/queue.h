/* A bounded first-in, first-out queue. Any number of threads may call queue_put, queue_get and
 * queue_close at once. A thread that has to wait sleeps: it neither spins nor polls.
 * No signal handler interrupts a call. */
#ifndef QUEUE_H
#define QUEUE_H

#include <stdbool.h>
#include <stddef.h>

struct queue;

/* An empty, open queue that holds exactly capacity items, from 1 to a million, or NULL if there is
 * no memory. A program may have many queues, and pass any number of items through each. */
struct queue *queue_create(size_t capacity);

/* Frees all the memory of the queue, which may still hold items. No thread is using it. */
void queue_destroy(struct queue *queue);

/* Adds item, which may be any long, at the tail and returns true. Sleeps while the queue is full.
 * Returns false, and adds nothing, if the queue is closed before there is room. */
bool queue_put(struct queue *queue, long item);

/* Moves the item at the head to *item and returns true. Sleeps while the queue is empty.
 * Returns false once the queue is both closed and empty. */
bool queue_get(struct queue *queue, long *item);

/* Closes the queue permanently, and wakes every thread asleep in it. Items already in it can still
 * be taken. It does not wait for that, and closing again is harmless. */
void queue_close(struct queue *queue);

#endif
