/* A lock that favours writers. They hold the turnstile as a group, from the first one's arrival
 * until the last one has left, and take the room one at a time. */
#include "priority_lock.h"

#include "lightswitch.h"

#include <semaphore.h>
#include <stdlib.h>

struct priority_lock {
    sem_t turnstile;
    sem_t room;
    struct lightswitch *readers; /* On the room. */
    struct lightswitch *writers; /* On the turnstile. */
};

struct priority_lock *priority_create(void)
{
    struct priority_lock *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    sem_init(&lock->turnstile, 0, 1);
    sem_init(&lock->room, 0, 1);
    lock->readers = lightswitch_create(&lock->room);
    lock->writers = lock->readers ? lightswitch_create(&lock->turnstile) : NULL;
    if (!lock->writers) {
        if (lock->readers)
            lightswitch_destroy(lock->readers);
        free(lock);
        return NULL;
    }
    return lock;
}

void priority_destroy(struct priority_lock *lock)
{
    lightswitch_destroy(lock->readers);
    lightswitch_destroy(lock->writers);
    sem_destroy(&lock->turnstile);
    sem_destroy(&lock->room);
    free(lock);
}

/* A reader keeps the turnstile until it is in, or it could end up waiting for the room beside
 * writers, and win. */
void priority_read_lock(struct priority_lock *lock)
{
    sem_wait(&lock->turnstile);
    lightswitch_enter(lock->readers);
    sem_post(&lock->turnstile);
}

void priority_read_unlock(struct priority_lock *lock)
{
    lightswitch_leave(lock->readers);
}

void priority_write_lock(struct priority_lock *lock)
{
    /* Joining the group comes first, so that a writer keeps readers out while it waits. */
    lightswitch_enter(lock->writers);
    sem_wait(&lock->room);
}

void priority_write_unlock(struct priority_lock *lock)
{
    sem_post(&lock->room);
    lightswitch_leave(lock->writers);
}
