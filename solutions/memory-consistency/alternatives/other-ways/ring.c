/* Counters that only grow, ordered by fences. Each side looks at the other's counter only when its
 * last look no longer tells it enough. */
#include "ring.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

struct ring {
    _Atomic uint64_t taken;
    _Atomic uint64_t put;
    uint64_t taken_seen;
    uint64_t put_seen;
    size_t capacity;
    void *slots[];
};

struct ring *ring_create(size_t capacity)
{
    struct ring *ring = calloc(1, sizeof *ring + capacity * sizeof *ring->slots);
    if (!ring)
        return NULL;
    atomic_init(&ring->taken, 0);
    atomic_init(&ring->put, 0);
    ring->capacity = capacity;
    return ring;
}

void ring_destroy(struct ring *ring)
{
    free(ring);
}

static uint64_t observe(_Atomic uint64_t *counter)
{
    const uint64_t value = atomic_load_explicit(counter, memory_order_relaxed);
    atomic_thread_fence(memory_order_acquire);
    return value;
}

static void publish(_Atomic uint64_t *counter, uint64_t value)
{
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(counter, value, memory_order_relaxed);
}

bool ring_put(struct ring *ring, void *item)
{
    const uint64_t put = atomic_load_explicit(&ring->put, memory_order_relaxed);
    if (put - ring->taken_seen == ring->capacity)
        ring->taken_seen = observe(&ring->taken);
    if (put - ring->taken_seen == ring->capacity)
        return false;
    ring->slots[put % ring->capacity] = item;
    publish(&ring->put, put + 1);
    return true;
}

bool ring_take(struct ring *ring, void **item)
{
    const uint64_t taken = atomic_load_explicit(&ring->taken, memory_order_relaxed);
    if (taken == ring->put_seen)
        ring->put_seen = observe(&ring->put);
    if (taken == ring->put_seen)
        return false;
    *item = ring->slots[taken % ring->capacity];
    publish(&ring->taken, taken + 1);
    return true;
}
