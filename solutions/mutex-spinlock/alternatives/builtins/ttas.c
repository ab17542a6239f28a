/* The lock is one bit, set with the compiler's __atomic builtins. */
#include "ttas.h"

#include <sched.h>
#include <stdlib.h>

struct ttas {
    unsigned char bits;
};

struct ttas *ttas_create(void)
{
    struct ttas *lock = calloc(1, sizeof *lock);
    return lock;
}

void ttas_destroy(struct ttas *lock)
{
    free(lock);
}

void ttas_lock(struct ttas *lock)
{
    while (__atomic_load_n(&lock->bits, __ATOMIC_RELAXED) ||
           __atomic_fetch_or(&lock->bits, 1, __ATOMIC_ACQUIRE))
        sched_yield();
}

void ttas_unlock(struct ttas *lock)
{
    __atomic_fetch_and(&lock->bits, 0, __ATOMIC_RELEASE);
}
