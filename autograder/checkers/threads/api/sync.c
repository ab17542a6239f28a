/* Mutexes, spinlocks, readers-writer locks, semaphores, condition variables, barriers and
 * pthread_once. */
#include "cancellation.h"
#include "checkers/threads/drawing/lanes.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "objects.h"
#include "virtual_time.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */

/* A call that takes a step on its object, with `label` in the table, and returns `result`. */
#define OPERATION(name, type, kind, label, result)                                                 \
    REPLACE(int, name, type *variable)                                                             \
    {                                                                                              \
        ENTER(#name);                                                                              \
        struct object *object = objects_step(kind, variable, label);                               \
        return result;                                                                             \
    }

/* The plain and the try form of one way to take an object. */
#define TAKERS(type, kind, take, label, plain, trying)                                             \
    OPERATION(plain, type, kind, label, take(object, NEVER))                                       \
    OPERATION(trying, type, kind, "try " label, take(object, NO_WAIT))

/* Its two timed forms. */
#define TIMED_TAKER(name, kind, take, label, ...)                                                  \
    REPLACE(int, name, __VA_ARGS__, const struct timespec *moment)                                 \
    {                                                                                              \
        ENTER(#name);                                                                              \
        const int64_t deadline = virtual_time_deadline(moment);                                    \
        return take(objects_step(kind, variable, label), deadline);                                \
    }
#define TIMED_TAKERS(type, kind, take, label, timed, clocked)                                      \
    TIMED_TAKER(timed, kind, take, label, type *variable)                                          \
    TIMED_TAKER(clocked, kind, take, label, type *variable, UNUSED clockid_t clock)

#define DESTROYER(name, type, kind)                                                                \
    REPLACE(int, name, type *variable)                                                             \
    {                                                                                              \
        ENTER(#name);                                                                              \
        return objects_destroy(kind, variable);                                                    \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

DESTROYER(pthread_mutex_destroy, pthread_mutex_t, OBJECT_MUTEX)
DESTROYER(pthread_rwlock_destroy, pthread_rwlock_t, OBJECT_RWLOCK)
DESTROYER(pthread_spin_destroy, pthread_spinlock_t, OBJECT_SPINLOCK)
DESTROYER(sem_destroy, sem_t, OBJECT_SEMAPHORE)
DESTROYER(pthread_cond_destroy, pthread_cond_t, OBJECT_CONDITION)
DESTROYER(pthread_barrier_destroy, pthread_barrier_t, OBJECT_BARRIER)

static bool has_no_writer(const struct object *lock)
{
    return !lock->holder;
}

/* As in glibc, a reader gets in even when a writer waits. */
static int read_lock(struct object *lock, int64_t deadline)
{
    const int error = objects_await(lock, has_no_writer, deadline);
    if (error == 0) {
        objects_set_count(lock, lock->count + 1);
        model.self->locks_held++;
        lock->read_locks[model.self->id]++;
        lock->taken_at = model.self->site;
        scheduler_acquire(&lock->clock);
        if (model.is_drawn && lock->read_locks[model.self->id] == 1)
            lanes_hold(lock);
    }
    return error;
}

static int unlock_rwlock(struct object *lock)
{
    if (lock->read_locks[model.self->id] == 0)
        return objects_unlock(lock);
    model.self->locks_held--;
    model.self->counts.unlocks++;
    lock->read_locks[model.self->id]--;
    objects_set_count(lock, lock->count - 1);
    if (model.is_drawn && lock->read_locks[model.self->id] == 0)
        lanes_release(lock);
    scheduler_release(&lock->readers_clock);
    scheduler_wake_all(lock);
    return 0;
}

TAKERS(pthread_mutex_t, OBJECT_MUTEX, objects_lock, "lock", pthread_mutex_lock,
       pthread_mutex_trylock)
TIMED_TAKERS(pthread_mutex_t, OBJECT_MUTEX, objects_lock, "lock", pthread_mutex_timedlock,
             pthread_mutex_clocklock)
OPERATION(pthread_mutex_unlock, pthread_mutex_t, OBJECT_MUTEX, "unlock", objects_unlock(object))

TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, read_lock, "read lock", pthread_rwlock_rdlock,
       pthread_rwlock_tryrdlock)
TIMED_TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, read_lock, "read lock", pthread_rwlock_timedrdlock,
             pthread_rwlock_clockrdlock)
TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, objects_lock, "write lock", pthread_rwlock_wrlock,
       pthread_rwlock_trywrlock)
TIMED_TAKERS(pthread_rwlock_t, OBJECT_RWLOCK, objects_lock, "write lock",
             pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock)
OPERATION(pthread_rwlock_unlock, pthread_rwlock_t, OBJECT_RWLOCK, "unlock", unlock_rwlock(object))

TAKERS(pthread_spinlock_t, OBJECT_SPINLOCK, objects_lock, "lock", pthread_spin_lock,
       pthread_spin_trylock)
OPERATION(pthread_spin_unlock, pthread_spinlock_t, OBJECT_SPINLOCK, "unlock",
          objects_unlock(object))

REPLACE(int, pthread_mutex_init, pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes)
{
    ENTER("pthread_mutex_init");
    int type = PTHREAD_MUTEX_DEFAULT;
    if (attributes)
        pthread_mutexattr_gettype(attributes, &type);
    objects_create(OBJECT_MUTEX, mutex)->attribute =
        type == PTHREAD_MUTEX_ADAPTIVE_NP ? PTHREAD_MUTEX_DEFAULT : type;
    return 0;
}

REPLACE(int, pthread_rwlock_init, pthread_rwlock_t *lock,
        UNUSED const pthread_rwlockattr_t *attributes)
{
    ENTER("pthread_rwlock_init");
    objects_create(OBJECT_RWLOCK, lock);
    return 0;
}

REPLACE(int, pthread_spin_init, pthread_spinlock_t *lock, UNUSED int shared)
{
    ENTER("pthread_spin_init");
    objects_create(OBJECT_SPINLOCK, lock);
    return 0;
}

static int as_errno(int error)
{
    if (error != 0)
        errno = error == EBUSY ? EAGAIN : error;
    return error == 0 ? 0 : -1;
}

REPLACE(int, sem_init, sem_t *variable, UNUSED int shared, unsigned value)
{
    ENTER("sem_init");
    if (value > SEM_VALUE_MAX)
        return as_errno(EINVAL);
    struct object *semaphore = objects_create(OBJECT_SEMAPHORE, variable);
    semaphore->count = semaphore->attribute = (int)value;
    return 0;
}

static bool has_token(const struct object *semaphore)
{
    return semaphore->count > 0;
}

static int take_token(struct object *semaphore, int64_t deadline)
{
    const int error = objects_await(semaphore, has_token, deadline);
    if (error == 0) {
        objects_set_count(semaphore, semaphore->count - 1);
        semaphore->holder = model.self;
        semaphore->taken_at = model.self->site;
        scheduler_acquire(&semaphore->clock);
    }
    return as_errno(error);
}

OPERATION(sem_wait, sem_t, OBJECT_SEMAPHORE, "sem_wait", take_token(object, NEVER))
OPERATION(sem_trywait, sem_t, OBJECT_SEMAPHORE, "sem_trywait", take_token(object, NO_WAIT))
TIMED_TAKERS(sem_t, OBJECT_SEMAPHORE, take_token, "sem_wait", sem_timedwait, sem_clockwait)

REPLACE(int, sem_post, sem_t *variable)
{
    ENTER("sem_post");
    struct object *semaphore = objects_step(OBJECT_SEMAPHORE, variable, "sem_post");
    if (semaphore->count == SEM_VALUE_MAX)
        return as_errno(EOVERFLOW);
    objects_set_count(semaphore, semaphore->count + 1);
    scheduler_release(&semaphore->clock);
    scheduler_offer(semaphore);
    return 0;
}

REPLACE(int, sem_getvalue, sem_t *variable, int *value)
{
    ENTER("sem_getvalue");
    *value = (int)objects_step(OBJECT_SEMAPHORE, variable, "sem_getvalue")->count;
    model.self->looping.last_look = model.steps;
    return 0;
}

REPLACE(int, pthread_cond_init, pthread_cond_t *variable,
        UNUSED const pthread_condattr_t *attributes)
{
    ENTER("pthread_cond_init");
    objects_create(OBJECT_CONDITION, variable);
    return 0;
}

/* Nothing touches the condition after the sleep: it may be destroyed as soon as all are woken. */
static int await_signal(pthread_cond_t *variable, pthread_mutex_t *mutex_variable, int64_t deadline)
{
    static const char *const awakenings[] = {"wakes", "times out", SPURIOUS_WAKE, "wakes"};
    const struct object *condition = objects_step(OBJECT_CONDITION, variable, CONDITION_WAIT);
    struct object *mutex = objects_find(OBJECT_MUTEX, mutex_variable);
    if (mutex->holder != model.self)
        raise_misuse("without holding the mutex.");
    cancellation_point();
    objects_unlock(mutex);
    model.self->counts.sleeps++;
    const enum wake_cause cause = scheduler_sleep(WAIT_OBJECT, condition, deadline);
    scheduler_outcome(awakenings[cause]);
    objects_check(mutex);
    objects_lock(mutex, NEVER);
    if (cause != WOKEN) /* A thread that has used up a signal must return. */
        cancellation_point();
    return cause == WOKEN_BY_TIME ? ETIMEDOUT : 0;
}

REPLACE(int, pthread_cond_wait, pthread_cond_t *variable, pthread_mutex_t *mutex)
{
    ENTER("pthread_cond_wait");
    return await_signal(variable, mutex, NEVER);
}

REPLACE(int, pthread_cond_timedwait, pthread_cond_t *variable, pthread_mutex_t *mutex,
        const struct timespec *moment)
{
    ENTER("pthread_cond_timedwait");
    return await_signal(variable, mutex, virtual_time_deadline(moment));
}

REPLACE(int, pthread_cond_clockwait, pthread_cond_t *variable, pthread_mutex_t *mutex,
        UNUSED clockid_t clock, const struct timespec *moment)
{
    ENTER("pthread_cond_clockwait");
    return await_signal(variable, mutex, virtual_time_deadline(moment));
}

static int send_signal(struct object *condition, bool to_all)
{
    const uint32_t count = scheduler_count_sleepers(condition);
    condition->signalled_at = model.self->site;
    condition->missed_signal = NULL;
    if (count == 0) {
        condition->missed_signal = "came when no thread was waiting, and a signal is not kept";
        scheduler_outcome("unheard");
    } else if (to_all) {
        scheduler_wake_all(condition);
    } else {
        condition->missed_signal = count > 1 ? "woke just one of several waiters" : NULL;
        scheduler_wake_one(condition);
    }
    return 0;
}

OPERATION(pthread_cond_signal, pthread_cond_t, OBJECT_CONDITION, "signal",
          send_signal(object, false))
OPERATION(pthread_cond_broadcast, pthread_cond_t, OBJECT_CONDITION, "broadcast",
          send_signal(object, true))

REPLACE(int, pthread_barrier_init, pthread_barrier_t *variable,
        UNUSED const pthread_barrierattr_t *attributes, unsigned count)
{
    ENTER("pthread_barrier_init");
    if (count == 0 || count > INT_MAX)
        return EINVAL;
    objects_create(OBJECT_BARRIER, variable)->attribute = (int)count;
    return 0;
}

/* The last to arrive hands the clock round at once, so that a fast thread's next round cannot reach
 * a slow one that is still leaving this one. */
REPLACE(int, pthread_barrier_wait, pthread_barrier_t *variable)
{
    struct thread *self = ENTER("pthread_barrier_wait");
    struct object *barrier = objects_step(OBJECT_BARRIER, variable, "barrier");
    scheduler_release(&barrier->clock);
    objects_set_count(barrier, (barrier->count + 1) % barrier->attribute);
    if (barrier->count > 0) {
        scheduler_outcome("waits");
        self->counts.sleeps++;
        scheduler_sleep(WAIT_OBJECT, barrier, NEVER);
        return 0;
    }
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (&model.threads[i] == self || thread_sleeps_on(&model.threads[i], barrier))
            clock_join(&model.threads[i].clock, &barrier->clock);
    barrier->clock = clock_cleared(barrier->clock);
    scheduler_wake_all(barrier);
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

static bool is_unclaimed(const struct object *once)
{
    return !once->holder;
}

REPLACE(int, pthread_once, pthread_once_t *variable, void (*function)(void))
{
    struct thread *self = ENTER("pthread_once");
    struct object *once = objects_step(OBJECT_ONCE, variable, "once");
    objects_await(once, is_unclaimed, NEVER);
    if (once->count == 0) {
        once->holder = self;
        once->taken_at = self->site;
        function();
        once->holder = NULL;
        objects_set_count(once, 1);
        scheduler_release(&once->clock);
        scheduler_wake_all(once);
    }
    scheduler_acquire(&once->clock);
    return 0;
}
