/* Semaphores, condition variables, barriers and pthread_once. */
#include "describe.h"
#include "locks.h"
#include "scheduler.h"
#include "strategy.h"
#include "virtual_time.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>

static int as_errno(int error)
{
    if (error != 0)
        errno = error == EBUSY ? EAGAIN : error;
    return error == 0 ? 0 : -1;
}

REPLACE(int, sem_init, sem_t *variable, int shared, unsigned value)
{
    ENTER("sem_init");
    (void)shared;
    if (value > SEM_VALUE_MAX)
        return as_errno(EINVAL);
    struct object *semaphore = objects_create(OBJECT_SEMAPHORE, variable);
    semaphore->count = semaphore->variety = (int)value;
    return 0;
}

REPLACE(int, sem_destroy, sem_t *variable)
{
    ENTER("sem_destroy");
    return objects_destroy(OBJECT_SEMAPHORE, variable);
}

static bool has_token(const struct object *semaphore)
{
    return semaphore->count > 0;
}

static int take_token(sem_t *variable, const char *cell, int64_t deadline)
{
    struct object *semaphore = objects_step(OBJECT_SEMAPHORE, variable, cell);
    const int error = objects_await(semaphore, has_token, deadline);
    if (error == 0) {
        objects_set_count(semaphore, semaphore->count - 1);
        semaphore->holder = model.self;
        semaphore->taken_at = model.self->site;
        scheduler_acquire(&semaphore->clock);
    }
    return as_errno(error);
}

REPLACE(int, sem_wait, sem_t *variable)
{
    ENTER("sem_wait");
    return take_token(variable, "sem_wait", NEVER);
}

REPLACE(int, sem_trywait, sem_t *variable)
{
    ENTER("sem_trywait");
    return take_token(variable, "sem_trywait", NO_WAIT);
}

REPLACE(int, sem_timedwait, sem_t *variable, const struct timespec *moment)
{
    ENTER("sem_timedwait");
    return take_token(variable, "sem_wait", virtual_time_deadline(moment));
}

REPLACE(int, sem_clockwait, sem_t *variable, clockid_t clock, const struct timespec *moment)
{
    ENTER("sem_clockwait");
    (void)clock;
    return take_token(variable, "sem_wait", virtual_time_deadline(moment));
}

REPLACE(int, sem_post, sem_t *variable)
{
    ENTER("sem_post");
    struct object *semaphore = objects_step(OBJECT_SEMAPHORE, variable, "sem_post");
    if (semaphore->count == SEM_VALUE_MAX)
        return as_errno(EOVERFLOW);
    objects_set_count(semaphore, semaphore->count + 1);
    scheduler_release(&semaphore->clock);
    scheduler_wake_all(semaphore);
    return 0;
}

REPLACE(int, sem_getvalue, sem_t *variable, int *value)
{
    ENTER("sem_getvalue");
    *value = (int)objects_step(OBJECT_SEMAPHORE, variable, "sem_getvalue")->count;
    return 0;
}

REPLACE(int, pthread_cond_init, pthread_cond_t *variable, const pthread_condattr_t *attributes)
{
    ENTER("pthread_cond_init");
    (void)attributes;
    objects_create(OBJECT_CONDITION, variable);
    return 0;
}

REPLACE(int, pthread_cond_destroy, pthread_cond_t *variable)
{
    ENTER("pthread_cond_destroy");
    return objects_destroy(OBJECT_CONDITION, variable);
}

/* Nothing touches the condition after the sleep: it may be destroyed as soon as all are woken. */
static int await_signal(pthread_cond_t *variable, pthread_mutex_t *mutex_variable, int64_t deadline)
{
    static const char *const awakenings[] = {"wakes", "times out", SPURIOUS_WAKE};
    const struct object *condition = objects_step(OBJECT_CONDITION, variable, CONDITION_WAIT);
    struct object *mutex = objects_find(OBJECT_MUTEX, mutex_variable);
    if (mutex->holder != model.self)
        raise_misuse("without holding the mutex.");
    locks_give(mutex);
    model.self->counts.sleeps++;
    const enum wake_cause cause = scheduler_sleep(WAIT_OBJECT, condition, deadline);
    scheduler_outcome(awakenings[cause]);
    objects_check(mutex);
    locks_take(mutex, NEVER);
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
        clockid_t clock, const struct timespec *moment)
{
    ENTER("pthread_cond_clockwait");
    (void)clock;
    return await_signal(variable, mutex, virtual_time_deadline(moment));
}

static int send_signal(pthread_cond_t *variable, bool to_all)
{
    struct object *condition =
        objects_step(OBJECT_CONDITION, variable, to_all ? "broadcast" : "signal");
    struct thread *waiters[MAX_THREADS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (thread_sleeps_on(&model.threads[i], condition))
            waiters[count++] = &model.threads[i];

    condition->signalled_at = model.self->site;
    condition->signal_fate = NULL;
    if (count == 0) {
        condition->signal_fate = "came when no thread was waiting, and a signal is not kept";
        scheduler_outcome("unheard");
    } else if (to_all) {
        scheduler_wake_all(condition);
    } else {
        condition->signal_fate = count > 1 ? "woke just one of several waiters" : NULL;
        scheduler_wake(waiters[strategy_waiter(count)], WOKEN);
    }
    return 0;
}

REPLACE(int, pthread_cond_signal, pthread_cond_t *variable)
{
    ENTER("pthread_cond_signal");
    return send_signal(variable, false);
}

REPLACE(int, pthread_cond_broadcast, pthread_cond_t *variable)
{
    ENTER("pthread_cond_broadcast");
    return send_signal(variable, true);
}

REPLACE(int, pthread_barrier_init, pthread_barrier_t *variable,
        const pthread_barrierattr_t *attributes, unsigned count)
{
    ENTER("pthread_barrier_init");
    (void)attributes;
    if (count == 0 || count > INT_MAX)
        return EINVAL;
    objects_create(OBJECT_BARRIER, variable)->variety = (int)count;
    return 0;
}

REPLACE(int, pthread_barrier_destroy, pthread_barrier_t *variable)
{
    ENTER("pthread_barrier_destroy");
    return objects_destroy(OBJECT_BARRIER, variable);
}

/* The last to arrive hands the clock round at once, so that a fast thread's next round cannot reach
 * a slow one that is still leaving this one. */
REPLACE(int, pthread_barrier_wait, pthread_barrier_t *variable)
{
    struct thread *self = ENTER("pthread_barrier_wait");
    struct object *barrier = objects_step(OBJECT_BARRIER, variable, "barrier");
    scheduler_release(&barrier->clock);
    objects_set_count(barrier, (barrier->count + 1) % barrier->variety);
    if (barrier->count > 0) {
        scheduler_outcome("waits");
        self->counts.sleeps++;
        scheduler_sleep(WAIT_OBJECT, barrier, NEVER);
        return 0;
    }
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (&model.threads[i] == self || thread_sleeps_on(&model.threads[i], barrier))
            clock_join(&model.threads[i].clock, &barrier->clock);
    barrier->clock.length = 0;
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
