/* Both counters share one word, so that taking a number also shows whether it is being served.
 * The upper half is the next number, and the lower half the one being served. */
#include "ticket.h"

#include <sched.h>
#include <stdint.h>
#include <stdlib.h>

struct ticket {
    uint64_t word;
};

struct ticket *ticket_create(void)
{
    struct ticket *lock = calloc(1, sizeof *lock);
    return lock;
}

void ticket_destroy(struct ticket *lock)
{
    free(lock);
}

void ticket_lock(struct ticket *lock)
{
    uint64_t word = __sync_fetch_and_add(&lock->word, (uint64_t)1 << 32);
    const uint32_t mine = (uint32_t)(word >> 32);
    while ((uint32_t)word != mine) {
        sched_yield();
        word = __atomic_load_n(&lock->word, __ATOMIC_ACQUIRE);
    }
}

void ticket_unlock(struct ticket *lock)
{
    /* Adding 1 to a full lower half would carry into the upper. */
    const uint32_t mine = (uint32_t)__atomic_load_n(&lock->word, __ATOMIC_RELAXED);
    __sync_fetch_and_add(&lock->word, (uint64_t)(uint32_t)(mine + 1) - mine);
}
