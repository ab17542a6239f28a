/* Readers first, from one mutex and one condition variable. */
#include "simple_lock.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct simple_lock {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    int readers;
    bool writing;
};

struct simple_lock *simple_create(void)
{
    struct simple_lock *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (struct simple_lock){.mutex = PTHREAD_MUTEX_INITIALIZER,
                                     .changed = PTHREAD_COND_INITIALIZER};
    return lock;
}

void simple_destroy(struct simple_lock *lock)
{
    pthread_cond_destroy(&lock->changed);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void simple_read_lock(struct simple_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    while (lock->writing)
        pthread_cond_wait(&lock->changed, &lock->mutex);
    lock->readers++;
    pthread_mutex_unlock(&lock->mutex);
}

void simple_read_unlock(struct simple_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    if (--lock->readers == 0)
        pthread_cond_broadcast(&lock->changed);
    pthread_mutex_unlock(&lock->mutex);
}

void simple_write_lock(struct simple_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    while (lock->writing || lock->readers > 0)
        pthread_cond_wait(&lock->changed, &lock->mutex);
    lock->writing = true;
    pthread_mutex_unlock(&lock->mutex);
}

void simple_write_unlock(struct simple_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
    lock->writing = false;
    pthread_cond_broadcast(&lock->changed);
    pthread_mutex_unlock(&lock->mutex);
}
