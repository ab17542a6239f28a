/* The state of a schedule, and how it ends: at its last step, or with a fault. */
#include "model.h"

#include "checkers/core/failures.h"
#include "checkers/core/libc/c11_threads.h"

#include <err.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct model model;

/* A call of <threads.h> whose POSIX twin is about to enter. */
static struct {
    const char *call;
    const void *caller;
    const void *frame;
} announced;

static void close_record(void)
{
    model.record->steps = model.steps;
    model.record->work = 0;
    for (uint32_t i = 0; i < model.thread_count; i++)
        model.record->work += model.threads[i].work;
    model.record->complete = true;
    if (model.on_close && model.self)
        model.on_close();
}

void model_finish(void)
{
    void (*const on_finish)(void) = model.on_finish;
    model.on_finish = NULL;
    if (on_finish && (model.record->fault.kind == FINDING_NONE || record_ran_out(model.record)))
        on_finish();
    close_record();
    context_switch(model.self->context, CONTEXT_HOME);
    __builtin_unreachable();
}

void model_excuse_exit(void)
{
    if (model.failure_may_exit && failures_happened()) {
        close_record();
        _exit(0);
    }
}

void fault_deliver(const struct fault *fault)
{
    if (fault->kind == FINDING_EXIT ||
        (fault->kind == FINDING_CRASH && fault->signature == SIGABRT))
        model_excuse_exit();
    if (!model.record->only_races || fault->kind == FINDING_RACE)
        model.record->fault = *fault;
    if (model.plan.stop_at_fault)
        abort();
    if (fault->kind != FINDING_CRASH)
        model_finish();
    close_record();
    _exit(0);
}

void c11_threads_enter(const char *call, const void *caller, const void *frame)
{
    announced.call = call;
    announced.caller = caller;
    announced.frame = frame;
}

static void check_allowed(const char *call)
{
    for (size_t i = 0; i < model.forbidden_count && model.self->depth > 0; i++)
        if (strncmp(call, model.forbidden[i].prefix, model.forbidden[i].length) == 0)
            raise_misuse("which this task does not allow. %s", model.forbidden[i].instead);
}

struct thread *model_enter(const char *call, const void *return_address, const void *frame)
{
    struct thread *self = model.self;
    const char *twin = NULL;
    if (announced.call) {
        twin = call;
        call = announced.call;
        return_address = announced.caller;
        frame = announced.frame;
        announced.call = NULL;
    }
    if (!self) {
        warnx("the threads checker cannot follow %s before main; call it from a function", call);
        _exit(2);
    }
    self->call = call;
    self->site = thread_site(self, return_address);
    self->frame = frame;
    check_allowed(call);
    if (twin)
        check_allowed(twin);
    return self;
}

const char *object_kind_name(enum object_kind kind)
{
    static const char *const names[] = {"",        "mutex",    "spinlock",  "critical section",
                                        "lock",    "rwlock",   "semaphore", "condition variable",
                                        "barrier", "once flag"};
    return names[kind];
}

const struct thread *object_holder(const struct object *object)
{
    for (uint32_t i = 0; object->read_locks && i < model.thread_count; i++)
        if (object->read_locks[i] > 0)
            return &model.threads[i];
    return object->holder;
}

const char *describe_thread(const struct thread *thread, const char *verb, struct site site,
                            const char *rest)
{
    int width = (int)strlen(thread_name(thread));
    for (uint32_t i = 1; i < model.thread_count; i++)
        if ((int)strlen(model.record->names[i]) > width)
            width = (int)strlen(model.record->names[i]);
    if (site.address == 0)
        return phrase_format("  %-*s  %s%s\n", width, thread_name(thread), verb, rest);
    return phrase_format("  %-*s  %s at %s%s\n  %*s    %s\n", width, thread_name(thread), verb,
                         mark_site(site), rest, width, "", mark_source(site.address));
}

void raise_misuse(const char *format, ...)
{
    const struct thread *self = model.self;
    char rest[MAX_FAULT_LENGTH];
    va_list values;
    va_start(values, format);
    vsnprintf(rest, sizeof rest, format, values);
    va_end(values);
    fault_raise_as(FINDING_MISUSE, (uintptr_t)format + self->site.address,
                   "Misuse: %s calls %s at %s,\n%s\n    %s\n", thread_name(self), self->call,
                   mark_site(self->site), rest, mark_source(self->site.address));
}
