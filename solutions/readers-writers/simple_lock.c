/* A lock that favours readers: they hold the room as a group, and a writer holds it alone. */
#include "simple_lock.h"

#include "lightswitch.h"

#include <semaphore.h>
#include <stdlib.h>

struct simple_lock {
    sem_t room; /* Not a mutex, since one reader may take it and another give it back. */
    struct lightswitch *readers;
};

struct simple_lock *simple_create(void)
{
    struct simple_lock *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    sem_init(&lock->room, 0, 1);
    lock->readers = lightswitch_create(&lock->room);
    if (!lock->readers) {
        free(lock);
        return NULL;
    }
    return lock;
}

void simple_destroy(struct simple_lock *lock)
{
    lightswitch_destroy(lock->readers);
    sem_destroy(&lock->room);
    free(lock);
}

void simple_read_lock(struct simple_lock *lock)
{
    lightswitch_enter(lock->readers);
}

void simple_read_unlock(struct simple_lock *lock)
{
    lightswitch_leave(lock->readers);
}

void simple_write_lock(struct simple_lock *lock)
{
    sem_wait(&lock->room);
}

void simple_write_unlock(struct simple_lock *lock)
{
    sem_post(&lock->room);
}
