/* A phase-fair lock. Writers take tickets. A reader that finds a writer waits for one write to end,
 * and that writer counts it in as it leaves, ahead of the next writer. */
#include "fair_lock.h"

#include <pthread.h>
#include <stdlib.h>

struct fair_lock {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    unsigned long tickets; /* Writers that have come. */
    unsigned long writes;  /* Writers that have left. */
    int readers;
    int waiting_readers;
};

struct fair_lock *fair_create(void)
{
    struct fair_lock *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (struct fair_lock){.mutex = PTHREAD_MUTEX_INITIALIZER,
                                   .changed = PTHREAD_COND_INITIALIZER};
    return lock;
}

void fair_destroy(struct fair_lock *lock)
{
    pthread_cond_destroy(&lock->changed);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void fair_read_lock(struct fair_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    const unsigned long writes = lock->writes;
    if (lock->tickets == writes) {
        lock->readers++;
    } else {
        lock->waiting_readers++;
        while (lock->writes == writes)
            pthread_cond_wait(&lock->changed, &lock->mutex);
    }
    pthread_mutex_unlock(&lock->mutex);
}

void fair_read_unlock(struct fair_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    if (--lock->readers == 0)
        pthread_cond_broadcast(&lock->changed);
    pthread_mutex_unlock(&lock->mutex);
}

void fair_write_lock(struct fair_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    const unsigned long ticket = lock->tickets++;
    while (lock->writes != ticket || lock->readers > 0)
        pthread_cond_wait(&lock->changed, &lock->mutex);
    pthread_mutex_unlock(&lock->mutex);
}

void fair_write_unlock(struct fair_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    lock->writes++;
    lock->readers = lock->waiting_readers;
    lock->waiting_readers = 0;
    pthread_cond_broadcast(&lock->changed);
    pthread_mutex_unlock(&lock->mutex);
}
