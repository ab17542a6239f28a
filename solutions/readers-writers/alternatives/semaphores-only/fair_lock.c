/* The turnstile as textbooks often give it. A reader only passes through, and a writer holds it
 * until it has written. Nobody keeps a place in line, so this is the least that the header allows.
 */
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
    sem_post(&lock->turnstile);
    lightswitch_enter(lock->readers);
}

void fair_read_unlock(struct fair_lock *lock)
{
    lightswitch_leave(lock->readers);
}

void fair_write_lock(struct fair_lock *lock)
{
    sem_wait(&lock->turnstile);
    sem_wait(&lock->room);
}

void fair_write_unlock(struct fair_lock *lock)
{
    sem_post(&lock->turnstile);
    sem_post(&lock->room);
}
