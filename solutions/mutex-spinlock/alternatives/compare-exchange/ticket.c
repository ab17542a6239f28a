/* Takes its number by compare-and-exchange, and pauses for longer the further back it stands. */
#include "ticket.h"

#include "cpu.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    LONGEST_PAUSE = 64
};

struct ticket {
    atomic_ulong next;
    atomic_ulong serving;
    unsigned long holder; /* The holder's number, under the lock. */
};

struct ticket *ticket_create(void)
{
    struct ticket *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->next, 0);
    atomic_init(&lock->serving, 0);
    return lock;
}

void ticket_destroy(struct ticket *lock)
{
    free(lock);
}

void ticket_lock(struct ticket *lock)
{
    unsigned long mine = atomic_load_explicit(&lock->next, memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(&lock->next, &mine, mine + 1,
                                                  memory_order_relaxed, memory_order_relaxed))
        continue;
    unsigned long ahead;
    while ((ahead = mine - atomic_load_explicit(&lock->serving, memory_order_relaxed)) > 0)
        for (unsigned long i = 0; i < ahead && i < LONGEST_PAUSE; i++)
            cpu_relax();
    atomic_thread_fence(memory_order_acquire);
    lock->holder = mine;
}

void ticket_unlock(struct ticket *lock)
{
    const unsigned long following = lock->holder + 1;
    atomic_thread_fence(memory_order_release);
    atomic_store_explicit(&lock->serving, following, memory_order_relaxed);
}
