/* Counts the holder and the sleepers together. Unlocking hands the lock straight to a sleeper, so
 * here a token does mean "the lock is yours", and there is never a spare one. */
#include "hybrid.h"

#include "cpu.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

struct hybrid {
    atomic_int users;
    sem_t turn;
};

struct hybrid *hybrid_create(void)
{
    struct hybrid *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->users, 0);
    sem_init(&lock->turn, 0, 0);
    return lock;
}

void hybrid_destroy(struct hybrid *lock)
{
    sem_destroy(&lock->turn);
    free(lock);
}

void hybrid_lock(struct hybrid *lock)
{
    for (int tries = 0; tries < HYBRID_FEWEST_TRIES; tries++) {
        int expected = 0;
        if (atomic_compare_exchange_weak(&lock->users, &expected, 1))
            return;
        for (int i = 0; i < 1 << tries; i++)
            cpu_relax();
    }
    if (atomic_fetch_add(&lock->users, 1) > 0)
        while (sem_wait(&lock->turn) != 0)
            continue; /* A signal is no token. */
}

void hybrid_unlock(struct hybrid *lock)
{
    if (atomic_fetch_sub(&lock->users, 1) > 1)
        sem_post(&lock->turn);
}
