/* A ticket lock. The counters are unsigned and compared only for equality, so they may wrap. */
#include "ticket.h"

#include "cpu.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

struct ticket {
    alignas(CACHE_LINE) atomic_uint next;
    atomic_uint serving;
};

struct ticket *ticket_create(void)
{
    struct ticket *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->next, 0);
    atomic_init(&lock->serving, 0);
    return lock;
}

void ticket_destroy(struct ticket *lock)
{
    free(lock);
}

void ticket_lock(struct ticket *lock)
{
    const unsigned mine = atomic_fetch_add_explicit(&lock->next, 1, memory_order_relaxed);
    /* The acquire belongs here, on the load that sees the last holder's release. */
    while (atomic_load_explicit(&lock->serving, memory_order_acquire) != mine)
        cpu_relax();
}

void ticket_unlock(struct ticket *lock)
{
    /* Only the holder writes `serving`, so these two need not be one step. */
    const unsigned mine = atomic_load_explicit(&lock->serving, memory_order_relaxed);
    atomic_store_explicit(&lock->serving, mine + 1, memory_order_release);
}
