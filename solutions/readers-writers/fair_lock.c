/* A lock that favours neither side. Every thread holds the turnstile until it has the room, so only
 * one at a time waits for the room, and nobody can overtake that one. */
#include "fair_lock.h"

#include "lightswitch.h"

#include <semaphore.h>
#include <stdlib.h>

struct fair_lock {
    sem_t turnstile;
    sem_t room;
    struct lightswitch *readers;
};

struct fair_lock *fair_create(void)
{
    struct fair_lock *lock = malloc(sizeof *lock);
    if (!lock)
        return NULL;
    sem_init(&lock->turnstile, 0, 1);
    sem_init(&lock->room, 0, 1);
    lock->readers = lightswitch_create(&lock->room);
    if (!lock->readers) {
        free(lock);
        return NULL;
    }
    return lock;
}

void fair_destroy(struct fair_lock *lock)
{
    lightswitch_destroy(lock->readers);
    sem_destroy(&lock->turnstile);
    sem_destroy(&lock->room);
    free(lock);
}

void fair_read_lock(struct fair_lock *lock)
{
    sem_wait(&lock->turnstile);
    lightswitch_enter(lock->readers);
    sem_post(&lock->turnstile);
}

void fair_read_unlock(struct fair_lock *lock)
{
    /* The way out avoids the turnstile, where a writer may be waiting for us to leave. */
    lightswitch_leave(lock->readers);
}

void fair_write_lock(struct fair_lock *lock)
{
    sem_wait(&lock->turnstile);
    sem_wait(&lock->room);
    sem_post(&lock->turnstile);
}

void fair_write_unlock(struct fair_lock *lock)
{
    sem_post(&lock->room);
}
