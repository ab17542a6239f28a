/* A test-and-test-and-set lock. */
#include "ttas.h"

#include "cpu.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

struct ttas {
    alignas(CACHE_LINE) atomic_bool held;
};

struct ttas *ttas_create(void)
{
    struct ttas *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->held, false);
    return lock;
}

void ttas_destroy(struct ttas *lock)
{
    free(lock);
}

void ttas_lock(struct ttas *lock)
{
    /* The exchange comes first because a free lock then costs one trip for its line, not two. */
    while (atomic_exchange_explicit(&lock->held, true, memory_order_acquire)) {
        /* The lock was held a moment ago, so the pause comes before the look. Relaxed will do:
         * the load only says when to try again, and the exchange decides. */
        do
            cpu_relax();
        while (atomic_load_explicit(&lock->held, memory_order_relaxed));
    }
}

void ttas_unlock(struct ttas *lock)
{
    atomic_store_explicit(&lock->held, false, memory_order_release);
}
