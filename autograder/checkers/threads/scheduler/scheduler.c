/* Starts, switches, suspends and ends threads, and calls the detectors when they stop progressing.
 */
#include "scheduler.h"

#include "checkers/core/libc/clocks.h"
#include "checkers/core/program.h"
#include "checkers/threads/detectors/deadlock.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/drawing/lanes.h"
#include "slots.h"
#include "strategy.h"

#include <inttypes.h>
#include <limits.h>

/* In steps. A loop that gives up sooner than PATIENCE is never taken for an endless one. */
enum {
    LONG_STEP_WEIGHT = 10,
    STEPS_BETWEEN_LOOKS = 16,
    SKIP_AHEAD_AFTER = 64,
    PATIENCE = 20000,
    STEPS_BETWEEN_CLOCK_READS = 1024,
    LOCKSTEP_IN_A_PROGRAM = 100000
};

enum {
    MAX_COMPETITORS = 16
};

static uint64_t next_look;
static uint64_t next_clock_read;

static void begin_thread(void)
{
    struct thread *self = model.self;
    self->stack_top = __builtin_frame_address(0);
    scheduler_exit(self->function(self->argument));
}

struct thread *scheduler_spawn(const char *name, void *(*function)(void *), void *argument,
                               size_t stack_bytes)
{
    struct thread *thread = slots_take();
    const bool is_large = stack_bytes > STACK_BYTES && thread->id < LARGE_STACKS;
    thread->context = is_large ? FIRST_LARGE + thread->id : thread->id;
    model.record->thread_count = model.thread_count;
    model.is_alone = thread->id == 0;
    thread->deadline = NEVER;
    thread->function = function;
    thread->argument = argument;
    model.record->irrelevant[thread->id] = false;
    char *kept_name = model.record->names[thread->id];
    *(char *)mempcpy(kept_name, name, strnlen(name, THREAD_NAME_SIZE - 1)) = '\0';

    if (model.self) {
        scheduler_release(&thread->clock);
        thread->elapsed = model.self->elapsed;
    }
    clock_tick(&thread->clock, thread->id);
    progress_made();
    context_restart(thread->context, begin_thread);
    if (model.plan.stop_at_fault)
        context_name(thread->context, name);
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

void scheduler_wake_all(const void *awaited)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (thread_sleeps_on(&model.threads[i], awaited))
            thread_wake(&model.threads[i], WOKEN);
}

uint32_t scheduler_count_sleepers(const void *awaited)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model.thread_count; i++)
        count += thread_sleeps_on(&model.threads[i], awaited);
    return count;
}

void scheduler_wake_one(const void *awaited)
{
    const bool wakes_first = model.favours_earlier || model.equal_speed;
    uint32_t skipped = wakes_first ? 0 : strategy_chance(scheduler_count_sleepers(awaited));
    struct thread *thread = model.threads;
    while (!thread_sleeps_on(thread, awaited) || skipped-- > 0)
        thread++;
    thread_wake(thread, WOKEN);
}

void scheduler_offer(const void *awaited)
{
    if (model.thread_count > MAX_COMPETITORS && scheduler_count_sleepers(awaited) > MAX_COMPETITORS)
        scheduler_wake_one(awaited);
    else
        scheduler_wake_all(awaited);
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
                thread_wake(thread, WOKEN_BY_TIME);
            found |= thread->state == THREAD_RUNNABLE;
            earliest = thread->deadline < earliest ? thread->deadline : earliest;
        }
        if (found || earliest == NEVER)
            return found;
        model.now = earliest;
    }
}

/* The test's thread if it is in actors_settle, or NULL. */
static struct thread *settling_thread(void)
{
    struct thread *test = &model.threads[0];
    return test->state == THREAD_ASLEEP && test->wait == WAIT_SETTLE ? test : NULL;
}

/* While the rest wait in loops, time passes at once for any other thread that sleeps. */
static void skip_ahead(void)
{
    int64_t earliest = NEVER;
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        if (thread->looping.last_step + SKIP_AHEAD_AFTER < model.steps &&
            thread->deadline < earliest)
            earliest = thread->deadline;
    }
    if (earliest != NEVER && earliest > model.now)
        model.now = earliest;
}

static bool all_idle(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (thread_is_active(&model.threads[i]) && !progress_is_idle(&model.threads[i]))
            return false;
    return true;
}

static void check_length(void)
{
    const struct plan *plan = &model.plan;
    model.record->steps = model.steps; /* In case the process ends without notice. */
    if (model.steps > (plan->is_program ? LOCKSTEP_IN_A_PROGRAM : plan->step_limit / 2) &&
        strategy_in_lockstep())
        strategy_break_lockstep();
    if (model.steps > plan->step_limit)
        fault_raise_as(FINDING_LIMIT, OUT_OF_ROOM,
                       "Schedule %" PRIu64 " had not ended after %" PRIu64
                       " steps. Is there an endless loop?\n%s",
                       plan->seed, plan->step_limit, deadlock_describe_threads());
    if (plan->time_limit == 0 || model.steps < next_clock_read)
        return;
    next_clock_read = model.steps + STEPS_BETWEEN_CLOCK_READS;
    program_show_progress("schedule %" PRIu64 ", step %" PRIu64, plan->seed, model.steps);
    if (program_time_spent() >= plan->time_limit)
        fault_raise_as(FINDING_LIMIT, OUT_OF_TIME,
                       "Schedule %" PRIu64 " had not ended after %" PRIu64
                       " steps, when its time was up.\n%s",
                       plan->seed, model.steps, deadlock_describe_threads());
}

/* Sees whether all that still runs is going round in loops, which a test may be waiting for. */
static void check_progress(struct thread *settling)
{
    const uint64_t stale = model.steps - model.last_progress;
    if (stale > SKIP_AHEAD_AFTER)
        skip_ahead();
    check_length();
    if (stale > PATIENCE && (!settling || strategy_in_lockstep())) {
        progress_check_livelock(strategy_in_lockstep());
        /* Lockstep can also shut one thread out for ever, as no real machine would. */
        if (strategy_in_lockstep()) {
            strategy_break_lockstep();
            progress_made();
        }
    } else if (settling && (stale > PATIENCE || model.steps > model.settle_end || all_idle())) {
        thread_wake(settling, WOKEN);
    }
}

static _Noreturn void end_with_none_runnable(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (model.threads[i].state != THREAD_ENDED && model.threads[i].wait != WAIT_POOL)
            deadlock_raise();
    model_finish();
}

static void reschedule(void)
{
    if (model.is_drawn)
        lanes_yield();
    struct thread *settling = settling_thread();
    progress_finish_write();
    if (++model.steps >= next_look) {
        next_look = model.steps + STEPS_BETWEEN_LOOKS;
        check_progress(settling);
    }
    if (!find_runnable()) {
        if (!settling)
            end_with_none_runnable();
        thread_wake(settling, WOKEN);
    }

    /* A test must see the others just as they settled, so no choice comes in between. */
    struct thread *self = model.self;
    struct thread *next =
        settling && settling->state == THREAD_RUNNABLE ? settling : strategy_choose();
    next->looping.last_step = model.steps;
    if (next != self) {
        model.self = next;
        context_switch(self->context, next->context);
    }
}

void scheduler_step(const char *what, const void *object)
{
    struct thread *self = model.self;
    self->step_count++;
    progress_step(object);
    reschedule();
    self->blocks = 0;
    progress_resume();

    /* A loop is shown once. */
    self->event = what && self->looping.repeats <= 1 ? model_add_event(what, self->site) : NULL;
    if (self->event)
        self->event->again = self->looping.repeats == 1;
}

void scheduler_long_step(void)
{
    model.steps += LONG_STEP_WEIGHT - 1;
    progress_step(NULL);
    reschedule();
    model.self->blocks = 0;
}

void scheduler_outcome(const char *outcome)
{
    struct thread *self = model.self;
    if (self->event)
        self->event->outcome = outcome;
    else if (self->looping.repeats == 0)
        model_add_event(outcome, self->site);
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
    progress_failed_try();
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
    reschedule();
    return self->woken;
}

static bool others_are_active(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (i != model.self->id && thread_is_active(&model.threads[i]))
            return true;
    return false;
}

void scheduler_await_place(void)
{
    const uint64_t end = model.steps + PATIENCE;
    while (model.plan.is_program && slots_are_full() && others_are_active() && model.steps < end)
        scheduler_sleep(WAIT_TIME, NULL, model.now + BILLION);
}

void scheduler_join(struct thread *thread)
{
    while (thread->state != THREAD_ENDED)
        scheduler_sleep(WAIT_JOIN, thread, NEVER);
    scheduler_acquire(&thread->clock);
    thread_catch_up(model.self, thread);
    if (model.is_drawn && !thread->joined)
        lanes_join(thread);
    thread->joined = true;
    progress_made();
}

static void run_key_destructors(void)
{
    for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; round++) {
        for (uint32_t key = 0; key < model.key_count; key++) {
            void *value = model.self->specific[key];
            model.self->specific[key] = NULL;
            if (value && model.keys[key].live && model.keys[key].destructor)
                model.keys[key].destructor(value);
        }
    }
}

void scheduler_exit(void *result)
{
    struct thread *self = model.self;
    run_key_destructors();
    self->result = result;
    self->state = THREAD_ENDED;
    model.ended_count++;
    self->ended_at = model.record->event_count;
    scheduler_wake_all(self);
    progress_made();
    reschedule();
    __builtin_unreachable();
}
