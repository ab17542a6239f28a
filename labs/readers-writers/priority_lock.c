/* Task 4: a lock that puts writers first. priority_lock.h says what each function must do. */
#include "priority_lock.h"

#include "lightswitch.h"

#include <semaphore.h>
#include <stdlib.h>

struct priority_lock {
    sem_t room;
    /* TODO(task 4): what the simple lock has, and a way for writers to keep readers out together.
     */
};

struct priority_lock *priority_create(void)
{
    /* TODO(task 4): allocate the lock, and initialise every field. */
    return NULL;
}

void priority_destroy(struct priority_lock *lock)
{
    /* TODO(task 4): undo all that priority_create did. */
    (void)lock;
}

void priority_read_lock(struct priority_lock *lock)
{
    /* TODO(task 4): wait until no writer is inside or waiting, then go in. */
    (void)lock;
}

void priority_read_unlock(struct priority_lock *lock)
{
    /* TODO(task 4): leave, and free the room if no reader is left. */
    (void)lock;
}

void priority_write_lock(struct priority_lock *lock)
{
    /* TODO(task 4): stop new readers, and wait until the room is empty. */
    (void)lock;
}

void priority_write_unlock(struct priority_lock *lock)
{
    /* TODO(task 4): let the next writer in, or the readers if there is none. */
    (void)lock;
}
