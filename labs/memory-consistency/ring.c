/* Task 4: a ring for one producer and one consumer. ring.h says what each function must do. */
#include "ring.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 64
};

struct ring {
    alignas(CACHE_LINE) atomic_size_t head; /* Only the consumer writes it. */
    alignas(CACHE_LINE) atomic_size_t tail; /* Only the producer writes it. */
    /* TODO(task 4): add the slots, and their number. */
};

struct ring *ring_create(size_t capacity)
{
    struct ring *ring = aligned_alloc(CACHE_LINE, sizeof *ring);
    if (!ring)
        return NULL;
    atomic_init(&ring->head, 0);
    atomic_init(&ring->tail, 0);
    /* TODO(task 4): allocate the slots. */
    (void)capacity;
    return ring;
}

void ring_destroy(struct ring *ring)
{
    /* TODO(task 4): free what you added. */
    free(ring);
}

bool ring_put(struct ring *ring, void *item)
{
    /* TODO(task 4): if there is room, store the item and let the consumer know. */
    (void)ring;
    (void)item;
    return false;
}

bool ring_take(struct ring *ring, void **item)
{
    /* TODO(task 4): if there is an item, read it and give its slot back. */
    (void)ring;
    (void)item;
    return false;
}
