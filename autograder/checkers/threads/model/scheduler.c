/* The life of a thread in the model: starting, stepping, sleeping and ending. */
#include "scheduler.h"

#include "context.h"
#include "keys.h"
#include "progress.h"
#include "strategy.h"
#include "stuck.h"

#include <string.h>

/* A long step counts as this many against the limits. */
enum {
    LONG_STEP_WEIGHT = 10,
    STEPS_BETWEEN_LOOKS = 16
};

static uint64_t next_look;

static void begin_thread(void)
{
    struct thread *self = model.self;
    self->stack_top = __builtin_frame_address(0);
    scheduler_exit(self->function(self->argument));
}

struct thread *scheduler_spawn(const char *name, void *(*function)(void *), void *argument)
{
    if (model.thread_count == MAX_THREADS)
        fault_raise(FINDING_LIMIT, "The checker follows at most %d threads in one run.",
                    MAX_THREADS);
    struct thread *thread = &model.threads[model.thread_count];
    memset(thread, 0, offsetof(struct thread, clock));
    memset(thread->specific, 0, sizeof thread->specific);
    thread->clock.length = thread->fenced.length = thread->pending.length = 0;
    thread->id = model.thread_count++;
    thread->deadline = NEVER;
    thread->function = function;
    thread->argument = argument;
    char *kept_name = model.record->names[thread->id];
    *(char *)mempcpy(kept_name, name, strnlen(name, THREAD_NAME_SIZE - 1)) = '\0';

    if (model.self) {
        scheduler_release(&thread->clock);
        thread->elapsed = model.self->elapsed;
    }
    clock_tick(&thread->clock, thread->id);
    progress_news();
    context_restart(thread->id, begin_thread);
    return thread;
}

void scheduler_release(struct clock *clock)
{
    clock_join(clock, &model.self->clock);
    clock_tick(&model.self->clock, model.self->id);
}

void scheduler_acquire(const struct clock *clock)
{
    clock_join(&model.self->clock, clock);
}

static void catch_up(struct thread *waiter, const struct thread *awaited)
{
    if (waiter->elapsed < awaited->elapsed)
        waiter->elapsed = awaited->elapsed;
}

void scheduler_wake(struct thread *thread, enum wake_cause cause)
{
    catch_up(thread, model.self);
    thread->state = THREAD_RUNNABLE;
    thread->woken = cause;
    thread->deadline = NEVER;
}

void scheduler_wake_all(const void *awaited)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (thread_sleeps_on(&model.threads[i], awaited))
            scheduler_wake(&model.threads[i], WOKEN);
}

/* Wakes those whose time has come. If none can run then, time passes until one can. */
static bool find_runnable(void)
{
    for (;;) {
        bool found = false;
        int64_t earliest = NEVER;
        for (uint32_t i = 0; i < model.thread_count; i++) {
            struct thread *thread = &model.threads[i];
            if (thread->deadline <= model.now)
                scheduler_wake(thread, WOKEN_BY_TIME);
            found |= thread->state == THREAD_RUNNABLE;
            earliest = thread->deadline < earliest ? thread->deadline : earliest;
        }
        if (found || earliest == NEVER)
            return found;
        model.now = earliest;
    }
}

static void pass_turn(void)
{
    struct thread *settling = stuck_settling_thread();
    progress_finish_write();
    if (++model.steps >= next_look) {
        next_look = model.steps + STEPS_BETWEEN_LOOKS;
        stuck_look_for_loops();
    }
    if (!find_runnable())
        stuck_all_asleep();

    /* A test must see the others just as they settled, so no choice comes in between. */
    struct thread *self = model.self;
    struct thread *next =
        settling && settling->state == THREAD_RUNNABLE ? settling : strategy_choose();
    next->looping.last_step = model.steps;
    if (next != self) {
        model.self = next;
        context_switch(self->id, next->id);
    }
}

struct event *scheduler_add_event(const char *what, struct site site)
{
    struct record *record = model.record;
    struct event *event = &record->events[record->event_count++ % MAX_EVENTS];
    *event = (struct event){.site = site, .what = what, .thread = (uint8_t)model.self->id};
    return event;
}

void scheduler_step(const char *what, const void *object)
{
    struct thread *self = model.self;
    self->step_count++;
    progress_step(object);
    pass_turn();
    self->blocks = 0;
    progress_resume();

    /* A loop is shown once. */
    self->event = what && self->looping.repeats <= 1 ? scheduler_add_event(what, self->site) : NULL;
    if (self->event)
        self->event->again = self->looping.repeats == 1;
}

void scheduler_long_step(void)
{
    model.steps += LONG_STEP_WEIGHT - 1;
    progress_step(NULL);
    pass_turn();
    model.self->blocks = 0;
}

void scheduler_outcome(const char *outcome)
{
    struct thread *self = model.self;
    if (self->event)
        self->event->outcome = outcome;
    else if (self->looping.repeats == 0)
        scheduler_add_event(outcome, self->site);
    self->event = NULL;
}

void scheduler_drop_event(void)
{
    model.record->event_count -= model.self->event != NULL;
    model.self->event = NULL;
}

void scheduler_failed_try(void)
{
    model.self->counts.failed_tries++;
    model.self->counts.failed_tries_holding += model.self->locks_held > 0;
    model.self->looping.last_failed_try = model.steps;
    if (model.self->event)
        scheduler_outcome("fails");
}

enum wake_cause scheduler_sleep(enum wait_kind wait, const void *awaited, int64_t deadline)
{
    struct thread *self = model.self;
    self->state = THREAD_ASLEEP;
    self->wait = wait;
    self->awaited = awaited;
    self->deadline = deadline;
    self->event = NULL;
    pass_turn();
    return self->woken;
}

void scheduler_join(struct thread *thread)
{
    while (thread->state != THREAD_ENDED)
        scheduler_sleep(WAIT_JOIN, thread, NEVER);
    scheduler_acquire(&thread->clock);
    catch_up(model.self, thread);
    thread->joined = true;
    progress_news();
}

void scheduler_exit(void *result)
{
    struct thread *self = model.self;
    keys_destroy_values();
    self->result = result;
    self->state = THREAD_ENDED;
    scheduler_wake_all(self);
    progress_news();
    pass_turn();
    __builtin_unreachable();
}
