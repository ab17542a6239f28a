/* Task 4: a ring whose head and tail count to twice its capacity, to tell full from empty. */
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
    size_t capacity;
    void **slots;
};

struct ring *ring_create(size_t capacity)
{
    struct ring *ring = aligned_alloc(CACHE_LINE, sizeof *ring);
    if (!ring)
        return NULL;
    atomic_init(&ring->head, 0);
    atomic_init(&ring->tail, 0);
    ring->capacity = capacity;
    ring->slots = malloc(capacity * sizeof *ring->slots);
    if (!ring->slots) {
        free(ring);
        return NULL;
    }
    return ring;
}

void ring_destroy(struct ring *ring)
{
    free(ring->slots);
    free(ring);
}

bool ring_put(struct ring *ring, void *item)
{
    const size_t tail = atomic_load_explicit(&ring->tail, memory_order_relaxed);
    const size_t head = atomic_load_explicit(&ring->head, memory_order_acquire);
    if (tail == (head + ring->capacity) % (2 * ring->capacity))
        return false;
    ring->slots[tail % ring->capacity] = item;
    atomic_store_explicit(&ring->tail, (tail + 1) % (2 * ring->capacity), memory_order_release);
    return true;
}

bool ring_take(struct ring *ring, void **item)
{
    const size_t head = atomic_load_explicit(&ring->head, memory_order_relaxed);
    const size_t tail = atomic_load_explicit(&ring->tail, memory_order_acquire);
    if (head == tail)
        return false;
    *item = ring->slots[head % ring->capacity];
    atomic_store_explicit(&ring->head, (head + 1) % (2 * ring->capacity), memory_order_release);
    return true;
}
