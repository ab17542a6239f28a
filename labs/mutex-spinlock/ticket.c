/* Task 3: a ticket lock. ticket.h says what each function must do. */
#include "ticket.h"

#include "cpu.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

struct ticket {
    alignas(CACHE_LINE) atomic_uint next; /* The number that the next thread to come will take. */
    /* TODO(task 3): what else must the lock remember? */
};

struct ticket *ticket_create(void)
{
    struct ticket *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (!lock)
        return NULL;
    atomic_init(&lock->next, 0);
    /* TODO(task 3): initialise what you added. */
    return lock;
}

void ticket_destroy(struct ticket *lock)
{
    free(lock);
}

void ticket_lock(struct ticket *lock)
{
    /* TODO(task 3): take a number, and wait for your turn. */
    (void)lock;
}

void ticket_unlock(struct ticket *lock)
{
    /* TODO(task 3): call the next number. */
    (void)lock;
}
