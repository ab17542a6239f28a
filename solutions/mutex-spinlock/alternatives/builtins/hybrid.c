/* A flag, and apart from it a count of the wake-ups that are owed. A waiter writes the count, then
 * looks at the flag; the holder does the reverse. Only sequential consistency makes sure that one
 * of them sees the other. */
#include "hybrid.h"

#include <sched.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    TRIES = 40
};

struct hybrid {
    int taken;
    int owed;
    sem_t bell;
};

struct hybrid *hybrid_create(void)
{
    struct hybrid *lock = calloc(1, sizeof *lock);
    if (!lock)
        return NULL;
    sem_init(&lock->bell, 0, 0);
    return lock;
}

void hybrid_destroy(struct hybrid *lock)
{
    sem_destroy(&lock->bell);
    free(lock);
}

static bool try_lock(struct hybrid *lock)
{
    return __atomic_exchange_n(&lock->taken, 1, __ATOMIC_SEQ_CST) == 0;
}

void hybrid_lock(struct hybrid *lock)
{
    for (int tries = 0; tries < TRIES; tries++) {
        if (try_lock(lock))
            return;
        sched_yield();
    }
    for (;;) {
        __atomic_add_fetch(&lock->owed, 1, __ATOMIC_SEQ_CST);
        if (try_lock(lock))
            return;
        sem_wait(&lock->bell);
    }
}

void hybrid_unlock(struct hybrid *lock)
{
    __atomic_store_n(&lock->taken, 0, __ATOMIC_SEQ_CST);
    for (int owed = __atomic_exchange_n(&lock->owed, 0, __ATOMIC_SEQ_CST); owed > 0; owed--)
        sem_post(&lock->bell);
}
