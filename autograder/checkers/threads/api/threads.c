/* How the program starts and ends its threads; and thread-specific data. */
#include "threads.h"

#include "accesses.h"
#include "cancellation.h"
#include "checkers/core/failures.h"
#include "checkers/core/libc/buffers.h"
#include "checkers/core/sanitizer/sanitizer.h"
#include "checkers/threads/detectors/lifetimes.h"
#include "checkers/threads/drawing/lanes.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "checkers/threads/scheduler/slots.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>

enum {
    FIRST_HANDLE = 1000
};

static uint16_t created_count;

/* Unless one is set, the C library gives the size that `ulimit -s` allows, which must not count. */
static size_t stack_asked_for(const pthread_attr_t *attributes)
{
    pthread_attr_t unset;
    size_t usual = 0;
    size_t asked = 0;
    pthread_attr_init(&unset);
    pthread_attr_getstacksize(&unset, &usual);
    pthread_attr_destroy(&unset);
    pthread_attr_getstacksize(attributes, &asked);
    return asked == usual ? 0 : asked;
}

REPLACE(int, pthread_create, pthread_t *handle, const pthread_attr_t *attributes,
        void *(*function)(void *), void *argument)
{
    const struct thread *self = ENTER("pthread_create");
    scheduler_step("starts a thread", NULL);
    const void *caller = (const char *)self->site.address + 1; /* It may be thrd_create's. */
    if (failures_inject(self->call, caller)) {
        scheduler_outcome("fails");
        return EAGAIN;
    }
    scheduler_await_place();
    sanitizer_check(handle, sizeof *handle, true, caller);
    accesses_check_plain(handle, sizeof *handle, ACCESS_WRITE, caller);
    *handle = FIRST_HANDLE + model.started_count;

    char name[THREAD_NAME_SIZE];
    snprintf(name, sizeof name, "thread %u", ++created_count);
    int detach_state = PTHREAD_CREATE_JOINABLE;
    size_t stack_bytes = 0;
    if (attributes) {
        pthread_attr_getdetachstate(attributes, &detach_state);
        stack_bytes = stack_asked_for(attributes);
    }
    struct thread *thread = scheduler_spawn(name, function, argument, stack_bytes);
    if (model.plan.is_program)
        lifetimes_lend(thread);
    thread->asked_stack = stack_bytes;
    thread->by_student = self->depth > 0;
    thread->detached = detach_state == PTHREAD_CREATE_DETACHED;
    if (model.is_drawn)
        lanes_start(thread, (uintptr_t)function);
    return 0;
}

struct thread *threads_find(pthread_t handle)
{
    if (handle - FIRST_HANDLE >= model.started_count)
        raise_misuse("with a handle that was never set by starting a thread.");
    struct thread *thread = slots_find((uint32_t)(handle - FIRST_HANDLE));
    if (!thread)
        raise_misuse("on a thread that has ended, and is already joined or detached.");
    return thread;
}

static struct thread *find_joinable(pthread_t handle)
{
    struct thread *thread = threads_find(handle);
    if (thread->joined || thread->detached)
        raise_misuse("on %s, which is already %s.",
                     thread == &model.threads[thread->id] ? thread_name(thread) : "a thread",
                     thread->joined ? "joined" : "detached");
    return thread;
}

REPLACE(int, pthread_join, pthread_t handle, void **result)
{
    const struct thread *self = ENTER("pthread_join");
    scheduler_step("join", NULL);
    struct thread *thread = find_joinable(handle);
    if (thread == self)
        return EDEADLK;
    if (thread->state != THREAD_ENDED)
        scheduler_outcome("waits");
    thread->being_joined = true;
    while (thread->state != THREAD_ENDED) {
        cancellation_point();
        scheduler_sleep(WAIT_JOIN, thread, NEVER);
    }
    scheduler_join(thread);
    if (result) {
        buffers_touch(result, sizeof *result, USE_WRITE, CALLER);
        *result = thread->result;
    }
    return 0;
}

REPLACE(int, pthread_detach, pthread_t handle)
{
    ENTER("pthread_detach");
    find_joinable(handle)->detached = true;
    return 0;
}

REPLACE(int, pthread_cancel, pthread_t handle)
{
    ENTER("pthread_cancel");
    scheduler_step("cancels a thread", NULL);
    struct thread *thread = threads_find(handle);
    if (!model.plan.is_program && !thread->by_student)
        raise_misuse("on a thread of the test's, which must return to its caller.");
    cancellation_ask(thread);
    return 0;
}

REPLACE(pthread_t, pthread_self, void)
{
    return FIRST_HANDLE + (model.self ? model.self->number : 0);
}

REPLACE(int, pthread_setname_np, UNUSED pthread_t handle, UNUSED const char *name)
{
    return 0;
}

REPLACE(int, pthread_setaffinity_np, UNUSED pthread_t handle, UNUSED size_t size,
        UNUSED const cpu_set_t *cores)
{
    return 0;
}

REPLACE(void, pthread_exit, void *result)
{
    const struct thread *self = ENTER("pthread_exit");
    if (!self->by_student && !model.plan.is_program)
        raise_misuse(
            "which ends a thread of the test's before the test did. Return to the caller.");
    cancellation_exit(result);
}

static pthread_key_t checked_key(pthread_key_t key)
{
    if (key >= model.key_count || !model.keys[key].live)
        raise_misuse("with a key that was never created, or has been deleted.");
    return key;
}

REPLACE(int, pthread_key_create, pthread_key_t *key, void (*destructor)(void *))
{
    ENTER("pthread_key_create");
    if (model.key_count == MAX_KEYS)
        fault_raise(FINDING_LIMIT, "The checker follows at most %d thread-specific keys.",
                    MAX_KEYS);
    model.keys[model.key_count] = (struct key){destructor, true};
    *key = model.key_count++;
    return 0;
}

REPLACE(int, pthread_key_delete, pthread_key_t key)
{
    ENTER("pthread_key_delete");
    model.keys[checked_key(key)].live = false;
    return 0;
}

REPLACE(int, pthread_setspecific, pthread_key_t key, const void *value)
{
    struct thread *self = ENTER("pthread_setspecific");
    self->specific[checked_key(key)] = (void *)value;
    return 0;
}

REPLACE(void *, pthread_getspecific, pthread_key_t key)
{
    const struct thread *self = ENTER("pthread_getspecific");
    return self->specific[checked_key(key)];
}
