/* C11's threads, mutexes, condition variables, keys and call_once, each as its POSIX twin. In glibc
 * the types of each pair have the same layout. */
#include "c11_threads.h"

#include "checkers/core/failures.h"
#include "checkers/core/hooks.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <threads.h>

#pragma weak c11_threads_enter

#define CALLER __builtin_return_address(0)

/* The model's version of a POSIX function if there is a model, or else the real one. */
#define CHOSEN(name)                                                                               \
    __extension__({                                                                                \
        extern __typeof__(name) wrapped_##name __attribute__((weak));                              \
        c11_threads_enter ? wrapped_##name : (name);                                               \
    })

/* The same, for a call that the model must put down to the function that it is in. */
#define TWIN(name) (announce(__func__, CALLER, __builtin_dwarf_cfa()), CHOSEN(name))

static void announce(const char *wrapper, const void *caller, const void *frame)
{
    if (c11_threads_enter)
        c11_threads_enter(wrapper + strlen("wrapped_"), caller, frame);
}

static int status_of(int error)
{
    return error == 0           ? thrd_success
           : error == EBUSY     ? thrd_busy
           : error == ETIMEDOUT ? thrd_timedout
           : error == ENOMEM    ? thrd_nomem
                                : thrd_error;
}

struct c11_start {
    thrd_start_t function;
    void *argument;
};

static void *run_c11_thread(void *argument)
{
    const struct c11_start start = *(struct c11_start *)argument;
    free(argument);
    return (void *)(intptr_t)start.function(start.argument);
}

/* A model makes the call fail by itself. */
REPLACE(int, thrd_create, thrd_t *thread, thrd_start_t function, void *argument)
{
    if (!c11_threads_enter && failures_inject("thrd_create", CALLER))
        return thrd_error;
    struct c11_start *start = malloc(sizeof *start);
    if (!start)
        return thrd_nomem;
    *start = (struct c11_start){function, argument};
    const int error = TWIN(pthread_create)(thread, NULL, run_c11_thread, start);
    if (error != 0)
        free(start);
    return status_of(error);
}

REPLACE(int, thrd_join, thrd_t thread, int *result)
{
    void *returned = NULL;
    const int error = TWIN(pthread_join)(thread, &returned);
    if (error == 0 && result)
        *result = (int)(intptr_t)returned;
    return status_of(error);
}

REPLACE(int, thrd_detach, thrd_t thread)
{
    return status_of(TWIN(pthread_detach)(thread));
}

REPLACE(void, thrd_exit, int result)
{
    TWIN(pthread_exit)((void *)(intptr_t)result);
}

REPLACE(thrd_t, thrd_current, void)
{
    return CHOSEN(pthread_self)();
}

REPLACE(void, thrd_yield, void)
{
    TWIN(sched_yield)();
}

REPLACE(int, thrd_sleep, const struct timespec *length, struct timespec *left)
{
    return TWIN(nanosleep)(length, left) == 0 ? 0 : errno == EINTR ? -1 : -2;
}

REPLACE(int, mtx_init, mtx_t *mutex, int type)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    if (type & mtx_recursive)
        pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    const int error = TWIN(pthread_mutex_init)((pthread_mutex_t *)mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return status_of(error);
}

REPLACE(int, mtx_lock, mtx_t *mutex)
{
    return status_of(TWIN(pthread_mutex_lock)((pthread_mutex_t *)mutex));
}

REPLACE(int, mtx_trylock, mtx_t *mutex)
{
    return status_of(TWIN(pthread_mutex_trylock)((pthread_mutex_t *)mutex));
}

REPLACE(int, mtx_timedlock, mtx_t *mutex, const struct timespec *moment)
{
    return status_of(TWIN(pthread_mutex_timedlock)((pthread_mutex_t *)mutex, moment));
}

REPLACE(int, mtx_unlock, mtx_t *mutex)
{
    return status_of(TWIN(pthread_mutex_unlock)((pthread_mutex_t *)mutex));
}

REPLACE(void, mtx_destroy, mtx_t *mutex)
{
    TWIN(pthread_mutex_destroy)((pthread_mutex_t *)mutex);
}

REPLACE(int, cnd_init, cnd_t *condition)
{
    return status_of(TWIN(pthread_cond_init)((pthread_cond_t *)condition, NULL));
}

REPLACE(int, cnd_wait, cnd_t *condition, mtx_t *mutex)
{
    return status_of(
        TWIN(pthread_cond_wait)((pthread_cond_t *)condition, (pthread_mutex_t *)mutex));
}

REPLACE(int, cnd_timedwait, cnd_t *condition, mtx_t *mutex, const struct timespec *moment)
{
    return status_of(TWIN(pthread_cond_timedwait)((pthread_cond_t *)condition,
                                                  (pthread_mutex_t *)mutex, moment));
}

REPLACE(int, cnd_signal, cnd_t *condition)
{
    return status_of(TWIN(pthread_cond_signal)((pthread_cond_t *)condition));
}

REPLACE(int, cnd_broadcast, cnd_t *condition)
{
    return status_of(TWIN(pthread_cond_broadcast)((pthread_cond_t *)condition));
}

REPLACE(void, cnd_destroy, cnd_t *condition)
{
    TWIN(pthread_cond_destroy)((pthread_cond_t *)condition);
}

REPLACE(void, call_once, once_flag *flag, void (*function)(void))
{
    TWIN(pthread_once)((pthread_once_t *)flag, function);
}

REPLACE(int, tss_create, tss_t *key, tss_dtor_t destructor)
{
    return status_of(TWIN(pthread_key_create)(key, destructor));
}

REPLACE(void *, tss_get, tss_t key)
{
    return TWIN(pthread_getspecific)(key);
}

REPLACE(int, tss_set, tss_t key, void *value)
{
    return status_of(TWIN(pthread_setspecific)(key, value));
}

REPLACE(void, tss_delete, tss_t key)
{
    TWIN(pthread_key_delete)(key);
}
