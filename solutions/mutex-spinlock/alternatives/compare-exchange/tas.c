/* A weak compare-and-exchange, with all the ordering left to fences. */
#include "tas.h"

#include "cpu.h"

#include <stdatomic.h>
#include <stdlib.h>

struct tas {
    atomic_int taken;
};

struct tas *tas_create(void)
{
    struct tas *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->taken, 0);
    return lock;
}

void tas_destroy(struct tas *lock)
{
    free(lock);
}

void tas_lock(struct tas *lock)
{
    int expected = 0;
    while (!atomic_compare_exchange_weak_explicit(&lock->taken, &expected, 1, memory_order_relaxed,
                                                  memory_order_relaxed)) {
        expected = 0;
        cpu_relax();
    }
    atomic_thread_fence(memory_order_acquire);
}

void tas_unlock(struct tas *lock)
{
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&lock->taken, 0, memory_order_relaxed);
}
