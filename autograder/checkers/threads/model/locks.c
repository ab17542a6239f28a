/* Mutexes, spinlocks and readers-writer locks. Any waiter, or a newcomer, may get a lock next. */
#include "locks.h"

#include "describe.h"
#include "scheduler.h"
#include "virtual_time.h"

#include <errno.h>
#include <pthread.h>

/* gcc puts a short critical section in the same basic block as the code before it. Without a cost
 * of its own it would be held for no time, and no thread would ever queue for it. */
enum {
    WORK_TO_TAKE = 5
};

static bool is_free(const struct object *lock)
{
    return lock->count == 0;
}

static bool has_no_writer(const struct object *lock)
{
    return !lock->holder;
}

int locks_take(struct object *lock, int64_t deadline)
{
    struct thread *self = model.self;
    if (lock->holder == self && lock->variety == PTHREAD_MUTEX_RECURSIVE) {
        objects_set_count(lock, lock->count + 1);
        return 0;
    }
    if (lock->holder == self && lock->variety == PTHREAD_MUTEX_ERRORCHECK && deadline != NO_WAIT)
        return EDEADLK;
    const int error = objects_await(lock, is_free, deadline);
    if (error == 0) {
        objects_set_count(lock, 1);
        self->locks_held++;
        self->work += WORK_TO_TAKE;
        self->elapsed += WORK_TO_TAKE;
        lock->holder = self;
        lock->taken_in_call = self->looping.calls;
        lock->taken_at = self->site;
        scheduler_acquire(&lock->clock);
        scheduler_acquire(&lock->readers_clock);
    }
    return error;
}

int locks_give(struct object *lock)
{
    const char *kind = objects_kind_name(lock->kind);
    if (lock->holder != model.self && lock->variety != PTHREAD_MUTEX_DEFAULT)
        return EPERM;
    if (!lock->holder)
        raise_misuse("on a %s that it does not hold.", kind);
    if (lock->holder != model.self)
        raise_misuse("on a %s that %s locked at %s.\nOnly the thread that locked it may unlock it; "
                     "a semaphore has no such rule.",
                     kind, thread_name(lock->holder), mark_site(lock->taken_at));
    objects_set_count(lock, lock->count - 1);
    if (lock->count == 0) {
        model.self->locks_held--;
        model.self->counts.unlocks++;
        lock->holder = NULL;
        scheduler_release(&lock->clock);
        scheduler_wake_all(lock);
    }
    return 0;
}

/* As in glibc, a reader gets in even when a writer waits. */
static int take_shared(struct object *lock, int64_t deadline)
{
    const int error = objects_await(lock, has_no_writer, deadline);
    if (error == 0) {
        objects_set_count(lock, lock->count + 1);
        model.self->locks_held++;
        lock->read_locks[model.self->id]++;
        lock->taken_at = model.self->site;
        scheduler_acquire(&lock->clock);
    }
    return error;
}

static int give_either(struct object *lock)
{
    if (lock->read_locks[model.self->id] == 0)
        return locks_give(lock);
    model.self->locks_held--;
    model.self->counts.unlocks++;
    lock->read_locks[model.self->id]--;
    objects_set_count(lock, lock->count - 1);
    scheduler_release(&lock->readers_clock);
    scheduler_wake_all(lock);
    return 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */

/* The plain and the try form of one way to take a lock. */
#define TAKERS(type, kind, take, cell, plain, trying)                                              \
    REPLACE(int, plain, type *lock)                                                                \
    {                                                                                              \
        ENTER(#plain);                                                                             \
        return take(objects_step(kind, lock, cell), NEVER);                                        \
    }                                                                                              \
    REPLACE(int, trying, type *lock)                                                               \
    {                                                                                              \
        ENTER(#trying);                                                                            \
        return take(objects_step(kind, lock, "try " cell), NO_WAIT);                               \
    }

/* Its two timed forms. */
#define TIMED_TAKERS(type, kind, take, cell, timed, clocked)                                       \
    REPLACE(int, timed, type *lock, const struct timespec *moment)                                 \
    {                                                                                              \
        ENTER(#timed);                                                                             \
        return take(objects_step(kind, lock, cell), virtual_time_deadline(moment));                \
    }                                                                                              \
    REPLACE(int, clocked, type *lock, clockid_t clock, const struct timespec *moment)              \
    {                                                                                              \
        ENTER(#clocked);                                                                           \
        (void)clock;                                                                               \
        return take(objects_step(kind, lock, cell), virtual_time_deadline(moment));                \
    }

#define ENDERS(type, kind, give, unlock, destroy)                                                  \
    REPLACE(int, unlock, type *lock)                                                               \
    {                                                                                              \
        ENTER(#unlock);                                                                            \
        return give(objects_step(kind, lock, "unlock"));                                           \
    }                                                                                              \
    REPLACE(int, destroy, type *lock)                                                              \
    {                                                                                              \
        ENTER(#destroy);                                                                           \
        return objects_destroy(kind, lock);                                                        \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

TAKERS(pthread_mutex_t, OBJECT_MUTEX, locks_take, "lock", pthread_mutex_lock, pthread_mutex_trylock)
TIMED_TAKERS(pthread_mutex_t, OBJECT_MUTEX, locks_take, "lock", pthread_mutex_timedlock,
             pthread_mutex_clocklock)
ENDERS(pthread_mutex_t, OBJECT_MUTEX, locks_give, pthread_mutex_unlock, pthread_mutex_destroy)

TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, take_shared, "read lock", pthread_rwlock_rdlock,
       pthread_rwlock_tryrdlock)
TIMED_TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, take_shared, "read lock", pthread_rwlock_timedrdlock,
             pthread_rwlock_clockrdlock)
TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, locks_take, "write lock", pthread_rwlock_wrlock,
       pthread_rwlock_trywrlock)
TIMED_TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, locks_take, "write lock", pthread_rwlock_timedwrlock,
             pthread_rwlock_clockwrlock)
ENDERS(pthread_rwlock_t, OBJECT_RWLOCK, give_either, pthread_rwlock_unlock, pthread_rwlock_destroy)

TAKERS(pthread_spinlock_t, OBJECT_SPINLOCK, locks_take, "lock", pthread_spin_lock,
       pthread_spin_trylock)
ENDERS(pthread_spinlock_t, OBJECT_SPINLOCK, locks_give, pthread_spin_unlock, pthread_spin_destroy)

REPLACE(int, pthread_mutex_init, pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes)
{
    ENTER("pthread_mutex_init");
    int type = PTHREAD_MUTEX_DEFAULT;
    if (attributes)
        pthread_mutexattr_gettype(attributes, &type);
    objects_create(OBJECT_MUTEX, mutex)->variety =
        type == PTHREAD_MUTEX_ADAPTIVE_NP ? PTHREAD_MUTEX_DEFAULT : type;
    return 0;
}

REPLACE(int, pthread_rwlock_init, pthread_rwlock_t *lock, const pthread_rwlockattr_t *attributes)
{
    ENTER("pthread_rwlock_init");
    (void)attributes;
    objects_create(OBJECT_RWLOCK, lock);
    return 0;
}

REPLACE(int, pthread_spin_init, pthread_spinlock_t *lock, int shared)
{
    ENTER("pthread_spin_init");
    (void)shared;
    objects_create(OBJECT_SPINLOCK, lock);
    return 0;
}
