/* Writers first, with a condition variable for each side. */
#include "priority_lock.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct priority_lock {
    pthread_mutex_t mutex;
    pthread_cond_t may_read;
    pthread_cond_t may_write;
    int readers;
    int writers; /* Inside or waiting. */
    bool writing;
};

struct priority_lock *priority_create(void)
{
    struct priority_lock *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (struct priority_lock){.mutex = PTHREAD_MUTEX_INITIALIZER,
                                       .may_read = PTHREAD_COND_INITIALIZER,
                                       .may_write = PTHREAD_COND_INITIALIZER};
    return lock;
}

void priority_destroy(struct priority_lock *lock)
{
    pthread_cond_destroy(&lock->may_read);
    pthread_cond_destroy(&lock->may_write);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void priority_read_lock(struct priority_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    while (lock->writers > 0)
        pthread_cond_wait(&lock->may_read, &lock->mutex);
    lock->readers++;
    pthread_mutex_unlock(&lock->mutex);
}

void priority_read_unlock(struct priority_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    if (--lock->readers == 0)
        pthread_cond_signal(&lock->may_write);
    pthread_mutex_unlock(&lock->mutex);
}

void priority_write_lock(struct priority_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    lock->writers++;
    while (lock->writing || lock->readers > 0)
        pthread_cond_wait(&lock->may_write, &lock->mutex);
    lock->writing = true;
    pthread_mutex_unlock(&lock->mutex);
}

void priority_write_unlock(struct priority_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    lock->writing = false;
    if (--lock->writers > 0)
        pthread_cond_signal(&lock->may_write);
    else
        pthread_cond_broadcast(&lock->may_read);
    pthread_mutex_unlock(&lock->mutex);
}
