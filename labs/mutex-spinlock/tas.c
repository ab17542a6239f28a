/* Task 1: a test-and-set lock. tas.h says what each function must do.
 * A line such as `(void)lock;` only quiets a warning: delete it once you use the name. */
#include "tas.h"

#include "cpu.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

struct tas {
    alignas(CACHE_LINE) atomic_bool held; /* The lock gets a cache line to itself. */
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
    /* TODO(task 1): spin until it is this thread that turns `held` from false to true. */
    (void)lock;
}

void tas_unlock(struct tas *lock)
{
    /* TODO(task 1): free the lock, and publish what was written under it. */
    (void)lock;
}
