/* Looks before its first try, and doubles its pause after every look that comes to nothing. */
#include "ttas.h"

#include "cpu.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    LONGEST_PAUSE = 64
};

struct ttas {
    atomic_int taken;
};

struct ttas *ttas_create(void)
{
    struct ttas *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->taken, 0);
    return lock;
}

void ttas_destroy(struct ttas *lock)
{
    free(lock);
}

void ttas_lock(struct ttas *lock)
{
    for (int pause = 1;; pause = pause < LONGEST_PAUSE ? 2 * pause : pause) {
        int expected = atomic_load_explicit(&lock->taken, memory_order_relaxed);
        if (expected == 0 &&
            atomic_compare_exchange_weak_explicit(&lock->taken, &expected, 1, memory_order_relaxed,
                                                  memory_order_relaxed))
            break;
        for (int i = 0; i < pause; i++)
            cpu_relax();
    }
    atomic_thread_fence(memory_order_acquire);
}

void ttas_unlock(struct ttas *lock)
{
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&lock->taken, 0, memory_order_relaxed);
}
