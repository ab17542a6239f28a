/* Task 3: a lock that starves neither side. fair_lock.h says what each function must do. */
#include "fair_lock.h"

#include "lightswitch.h"

#include <semaphore.h>
#include <stdlib.h>

struct fair_lock {
    sem_t room;
    /* TODO(task 3): what the simple lock has, and a turnstile. */
};

struct fair_lock *fair_create(void)
{
    /* TODO(task 3): allocate the lock, and initialise every field. */
    return NULL;
}

void fair_destroy(struct fair_lock *lock)
{
    /* TODO(task 3): undo all that fair_create did. */
    (void)lock;
}

void fair_read_lock(struct fair_lock *lock)
{
    /* TODO(task 3): get past the turnstile, then go in beside any other readers. */
    (void)lock;
}

void fair_read_unlock(struct fair_lock *lock)
{
    /* TODO(task 3): leave, and free the room if no reader is left. */
    (void)lock;
}

void fair_write_lock(struct fair_lock *lock)
{
    /* TODO(task 3): stop new readers, and wait for those inside to leave. */
    (void)lock;
}

void fair_write_unlock(struct fair_lock *lock)
{
    /* TODO(task 3): let others in again. */
    (void)lock;
}
