/* A test-and-set lock. */
#include "tas.h"

#include "cpu.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

struct tas {
    alignas(CACHE_LINE) atomic_bool held;
};

struct tas *tas_create(void)
{
    struct tas *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->held, false);
    return lock;
}

void tas_destroy(struct tas *lock)
{
    free(lock);
}

void tas_lock(struct tas *lock)
{
    /* Of all who write true, only one gets false back. Writing true over true harms nothing. */
    while (atomic_exchange_explicit(&lock->held, true, memory_order_acquire))
        cpu_relax();
}

void tas_unlock(struct tas *lock)
{
    atomic_store_explicit(&lock->held, false, memory_order_release);
}
