/* A queue of pointers from one producer thread to one consumer thread, which may call at the same
 * time. Neither ever waits for the other.
 *
 * It uses no lock or semaphore. Its atomic operations are loads and stores, with fences if you
 * like, and never a read-modify-write. One put or take makes at most one atomic store.
 *
 * It orders its users' memory too, in both directions:
 *   - What the producer did before it put an item happens before the take of that item returns.
 *   - What the consumer did before it took item n happens before the put of item n + capacity
 *     returns. So the producer can tell when an old message is free to be filled again. */
#ifndef RING_H
#define RING_H

#include <stdbool.h>
#include <stddef.h>

struct ring;

/* An empty ring that holds exactly `capacity` items, from 1 to a million, or NULL if there is no
 * memory. A program may have many rings, and pass any number of items through each. */
struct ring *ring_create(size_t capacity);

/* Frees the ring, but not what its items point to. No thread is using it. */
void ring_destroy(struct ring *ring);

/* Adds item, which may be NULL, at the tail and returns true; or returns false if the ring is full.
 */
bool ring_put(struct ring *ring, void *item);

/* Moves the oldest item to *item and returns true; or returns false if the ring is empty. */
bool ring_take(struct ring *ring, void **item);

#endif
