/* Task 4: a lock that spins, then sleeps. hybrid.h says what each function must do. */
#include "hybrid.h"

#include "cpu.h"

#include <semaphore.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

struct hybrid {
    alignas(CACHE_LINE) atomic_int state; /* What its values mean is up to you. */
    /* TODO(task 4): a semaphore to sleep on. */
};

struct hybrid *hybrid_create(void)
{
    struct hybrid *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (!lock)
        return NULL;
    /* TODO(task 4): initialise every field. */
    return lock;
}

void hybrid_destroy(struct hybrid *lock)
{
    /* TODO(task 4): undo all that hybrid_create did. */
    free(lock);
}

void hybrid_lock(struct hybrid *lock)
{
    /* TODO(task 4): try for a while; then make it known that you are waiting, and sleep. */
    (void)lock;
}

void hybrid_unlock(struct hybrid *lock)
{
    /* TODO(task 4): free the lock, and wake a waiter if there may be one. */
    (void)lock;
}
