/* Task 2: a lock that readers share. simple_lock.h says what each function must do. */
#include "simple_lock.h"

#include "lightswitch.h"

#include <semaphore.h>
#include <stdlib.h>

struct simple_lock {
    sem_t room;
    /* TODO(task 2): what the readers need to hold the room together. */
};

struct simple_lock *simple_create(void)
{
    /* TODO(task 2): allocate the lock, and initialise every field. */
    return NULL;
}

void simple_destroy(struct simple_lock *lock)
{
    /* TODO(task 2): undo all that simple_create did. */
    (void)lock;
}

void simple_read_lock(struct simple_lock *lock)
{
    /* TODO(task 2): go in beside any other readers. */
    (void)lock;
}

void simple_read_unlock(struct simple_lock *lock)
{
    /* TODO(task 2): leave, and free the room if no reader is left. */
    (void)lock;
}

void simple_write_lock(struct simple_lock *lock)
{
    /* TODO(task 2): wait until the room is empty, and keep everyone else out. */
    (void)lock;
}

void simple_write_unlock(struct simple_lock *lock)
{
    /* TODO(task 2): let others in again. */
    (void)lock;
}
