/* The compiler's older __sync builtins. A waiter offers its core to other threads. */
#include "tas.h"

#include <sched.h>
#include <stdlib.h>

struct tas {
    int taken;
};

struct tas *tas_create(void)
{
    struct tas *lock = calloc(1, sizeof *lock);
    return lock;
}

void tas_destroy(struct tas *lock)
{
    free(lock);
}

void tas_lock(struct tas *lock)
{
    while (__sync_lock_test_and_set(&lock->taken, 1))
        sched_yield();
}

void tas_unlock(struct tas *lock)
{
    __sync_lock_release(&lock->taken);
}
