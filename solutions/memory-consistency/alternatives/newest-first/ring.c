/* Task 4: a ring whose head and tail count through many laps, to tell full from empty. They
 * start again at a multiple of the capacity, so 32 bits are enough. */
#include "ring.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 64,
    LAPS = 1000
};

struct ring {
    alignas(CACHE_LINE) atomic_uint head; /* Only the consumer writes it. */
    alignas(CACHE_LINE) atomic_uint tail; /* Only the producer writes it. */
    unsigned capacity;
    void **slots;
};

struct ring *ring_create(size_t capacity)
{
    struct ring *ring = aligned_alloc(CACHE_LINE, sizeof *ring);
    if (!ring)
        return NULL;
    atomic_init(&ring->head, 0);
    atomic_init(&ring->tail, 0);
    ring->capacity = (unsigned)capacity;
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

static unsigned index_after(const struct ring *ring, unsigned index)
{
    return index + 1 == LAPS * ring->capacity ? 0 : index + 1;
}

bool ring_put(struct ring *ring, void *item)
{
    const unsigned tail = atomic_load_explicit(&ring->tail, memory_order_relaxed);
    const unsigned head = atomic_load_explicit(&ring->head, memory_order_acquire);
    if ((tail >= head ? tail : tail + LAPS * ring->capacity) - head == ring->capacity)
        return false;
    ring->slots[tail % ring->capacity] = item;
    atomic_store_explicit(&ring->tail, index_after(ring, tail), memory_order_release);
    return true;
}

bool ring_take(struct ring *ring, void **item)
{
    const unsigned head = atomic_load_explicit(&ring->head, memory_order_relaxed);
    const unsigned tail = atomic_load_explicit(&ring->tail, memory_order_acquire);
    if (head == tail)
        return false;
    *item = ring->slots[head % ring->capacity];
    atomic_store_explicit(&ring->head, index_after(ring, head), memory_order_release);
    return true;
}
