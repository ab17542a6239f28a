/* Task 2: a test-and-test-and-set lock. ttas.h says what each function must do. */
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
    /* TODO(task 2): take the lock, but only read for as long as another thread holds it. */
    (void)lock;
}

void ttas_unlock(struct ttas *lock)
{
    /* TODO(task 2): free the lock. */
    (void)lock;
}
