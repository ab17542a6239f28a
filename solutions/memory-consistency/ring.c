/* Task 4: a ring for one producer and one consumer. */
#include "ring.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 64
};

/* Each index has one writer, and a cache line to itself. One slot always stays unused, so that
 * head == tail can only mean empty. */
struct ring {
    alignas(CACHE_LINE) atomic_size_t head; /* The slot that the consumer reads next. */
    alignas(CACHE_LINE) atomic_size_t tail; /* The slot that the producer writes next. */
    alignas(CACHE_LINE) size_t slot_count;
    void **slots;
};

struct ring *ring_create(size_t capacity)
{
    struct ring *ring = aligned_alloc(CACHE_LINE, sizeof *ring);
    if (!ring)
        return NULL;
    atomic_init(&ring->head, 0);
    atomic_init(&ring->tail, 0);
    ring->slot_count = capacity + 1;
    ring->slots = calloc(ring->slot_count, sizeof *ring->slots);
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

static size_t slot_after(const struct ring *ring, size_t slot)
{
    return slot + 1 == ring->slot_count ? 0 : slot + 1;
}

/* A thread reads its own index relaxed, since it always sees its own stores. */
bool ring_put(struct ring *ring, void *item)
{
    const size_t tail = atomic_load_explicit(&ring->tail, memory_order_relaxed);
    const size_t next = slot_after(ring, tail);
    /* Acquire: the consumer's last read of a slot must come before we write it again. */
    if (next == atomic_load_explicit(&ring->head, memory_order_acquire))
        return false;
    ring->slots[tail] = item;
    /* Release: whoever sees the new tail must see the item. */
    atomic_store_explicit(&ring->tail, next, memory_order_release);
    return true;
}

bool ring_take(struct ring *ring, void **item)
{
    const size_t head = atomic_load_explicit(&ring->head, memory_order_relaxed);
    if (head == atomic_load_explicit(&ring->tail, memory_order_acquire))
        return false;
    *item = ring->slots[head];
    atomic_store_explicit(&ring->head, slot_after(ring, head), memory_order_release);
    return true;
}
