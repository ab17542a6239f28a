/* A lock that spins, then sleeps. One word says both whether it is held and whether anyone may be
 * asleep, so that unlocking frees it and learns of sleepers in one step.
 *
 * A token in the semaphore means "look again", never "the lock is yours". It is kept if it is
 * posted before its waiter has fallen asleep, and a spare one costs only one more look. */
#include "hybrid.h"

#include "cpu.h"

#include <semaphore.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    TRIES = 100
};

enum {
    FREE,
    HELD,
    AWAITED /* Held, and a waiter may be asleep. */
};

struct hybrid {
    alignas(CACHE_LINE) atomic_int state;
    sem_t wake_up;
};

struct hybrid *hybrid_create(void)
{
    struct hybrid *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->state, FREE);
    sem_init(&lock->wake_up, 0, 0);
    return lock;
}

void hybrid_destroy(struct hybrid *lock)
{
    sem_destroy(&lock->wake_up);
    free(lock);
}

/* A plain exchange could write HELD over AWAITED, and the sleepers would be forgotten. */
static bool try_lock(struct hybrid *lock)
{
    int expected = FREE;
    return atomic_load_explicit(&lock->state, memory_order_relaxed) == FREE &&
           atomic_compare_exchange_strong_explicit(&lock->state, &expected, HELD,
                                                   memory_order_acquire, memory_order_relaxed);
}

void hybrid_lock(struct hybrid *lock)
{
    for (int tries = 0; tries < TRIES; tries++) {
        if (try_lock(lock))
            return;
        cpu_relax();
    }
    /* Whoever gets the lock here leaves it AWAITED, since others may still be asleep. */
    while (atomic_exchange_explicit(&lock->state, AWAITED, memory_order_acquire) != FREE)
        sem_wait(&lock->wake_up);
}

void hybrid_unlock(struct hybrid *lock)
{
    if (atomic_exchange_explicit(&lock->state, FREE, memory_order_release) == AWAITED)
        sem_post(&lock->wake_up);
}
