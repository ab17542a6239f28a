/* Writers first, by passing the baton. The three semaphores hold at most one token between them,
 * and whoever has it may use the counts, then hands it to the thread that should go next. */
#include "priority_lock.h"

#include <semaphore.h>
#include <stdbool.h>
#include <stdlib.h>

struct priority_lock {
    sem_t entry;
    sem_t reader_turn;
    sem_t writer_turn;
    int readers;
    int waiting_readers;
    int waiting_writers;
    bool writing;
};

static bool may_read(const struct priority_lock *lock)
{
    return !lock->writing && lock->waiting_writers == 0;
}

static bool may_write(const struct priority_lock *lock)
{
    return !lock->writing && lock->readers == 0;
}

static void pass_baton(struct priority_lock *lock)
{
    if (lock->waiting_writers > 0 && may_write(lock))
        sem_post(&lock->writer_turn);
    else if (lock->waiting_readers > 0 && may_read(lock))
        sem_post(&lock->reader_turn);
    else
        sem_post(&lock->entry);
}

static void await_baton(struct priority_lock *lock, sem_t *turn, int *waiting)
{
    ++*waiting;
    sem_post(&lock->entry);
    sem_wait(turn);
    --*waiting;
}

struct priority_lock *priority_create(void)
{
    struct priority_lock *lock = calloc(1, sizeof *lock);
    if (!lock)
        return NULL;
    sem_init(&lock->entry, 0, 1);
    sem_init(&lock->reader_turn, 0, 0);
    sem_init(&lock->writer_turn, 0, 0);
    return lock;
}

void priority_destroy(struct priority_lock *lock)
{
    sem_destroy(&lock->entry);
    sem_destroy(&lock->reader_turn);
    sem_destroy(&lock->writer_turn);
    free(lock);
}

void priority_read_lock(struct priority_lock *lock)
{
    sem_wait(&lock->entry);
    if (!may_read(lock))
        await_baton(lock, &lock->reader_turn, &lock->waiting_readers);
    lock->readers++;
    pass_baton(lock);
}

void priority_read_unlock(struct priority_lock *lock)
{
    sem_wait(&lock->entry);
    lock->readers--;
    pass_baton(lock);
}

void priority_write_lock(struct priority_lock *lock)
{
    sem_wait(&lock->entry);
    if (!may_write(lock))
        await_baton(lock, &lock->writer_turn, &lock->waiting_writers);
    lock->writing = true;
    pass_baton(lock);
}

void priority_write_unlock(struct priority_lock *lock)
{
    sem_wait(&lock->entry);
    lock->writing = false;
    pass_baton(lock);
}
