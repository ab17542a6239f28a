/* actors.h and schedules.h, on the model. */
#include "checkers/core/blocks.h"
#include "checkers/core/failures.h"
#include "checkers/threads/api/accesses.h"
#include "checkers/threads/api/objects.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/drawing/lanes.h"
#include "checkers/threads/scheduler/scheduler.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    CROWD_OF_REAL_THREADS = 200
};

struct actor {
    struct thread *thread;
    void (*body)(void *);
    void *argument;
};

static void *act(void *argument)
{
    const struct actor *actor = argument;
    actor->body(actor->argument);
    return NULL;
}

struct actor *actor_start(const char *name, void (*body)(void *), void *argument)
{
    struct actor *actor = SCRATCH(struct actor);
    *actor = (struct actor){scheduler_spawn(name, act, actor, 0), body, argument};
    if (model.is_drawn)
        lanes_start(actor->thread, 0);
    return actor;
}

void actors_settle_for(long steps)
{
    NOTE_FRAME();
    model.settle_end = model.steps + (uint64_t)steps;
    progress_made();
    scheduler_sleep(WAIT_SETTLE, NULL, NEVER);
    model.settled_at = model.steps;
    progress_made();
}

void actors_settle(void)
{
    actors_settle_for((long)(model.plan.step_limit / 4));
}

void actors_settle_asleep(void)
{
    actors_settle();
    progress_check_asleep();
}

bool actor_done(struct actor *actor)
{
    if (actor->thread->state == THREAD_ENDED)
        scheduler_join(actor->thread);
    return actor->thread->joined;
}

void actor_join(struct actor *actor)
{
    NOTE_FRAME();
    scheduler_join(actor->thread);
}

void schedules_set_count(int count)
{
    model.record->wanted_schedules = count;
}

uint64_t schedules_number(void)
{
    return model.plan.seed;
}

int schedules_crowd(void)
{
    return context_step_cost() > 1 ? CROWD_OF_REAL_THREADS : MAX_CROWD;
}

void schedules_allow_steps(long steps)
{
    model.plan.step_limit = (uint64_t)steps;
}

void schedules_fail_call(long number)
{
    model.failure_may_exit = true;
    atexit(model_excuse_exit); /* For an exit inside the C library, as with errx. */
    failures_start(number);
}

void schedules_forbid(const char *prefix, const char *instead)
{
    for (size_t i = 0; i < model.forbidden_count; i++)
        if (model.forbidden[i].prefix == prefix)
            return;
    if (model.forbidden_count == MAX_FORBIDDEN)
        fault_raise(FINDING_LIMIT, "The test forbids more than %d calls.", MAX_FORBIDDEN);
    model.forbidden[model.forbidden_count++] =
        (struct forbidden_call){prefix, strlen(prefix), instead};
}

void schedules_name_mutex(pthread_mutex_t *mutex, const char *name)
{
    ENTER("schedules_name_mutex");
    struct object *object = objects_find(OBJECT_MUTEX, mutex);
    snprintf(object->name, sizeof object->name, "%s", name);
}

void schedules_favour_earlier(bool on)
{
    model.favours_earlier = on;
}

int schedules_unjoined(void)
{
    int count = 0;
    for (uint32_t i = 0; i < model.thread_count; i++)
        count +=
            model.threads[i].by_student && !model.threads[i].joined && !model.threads[i].detached;
    return count;
}

int schedules_locks_held(void)
{
    return (int)model.self->locks_held;
}

const char *schedules_leak(void)
{
    const struct site *site = blocks_first_leak();
    return site ? mark_site(*site) : NULL;
}

/* A note counts as progress, so that an actor is never taken to be looping while the test has more
 * for it. */
void actor_note(const char *text)
{
    NOTE_FRAME();
    model.self->call = "a note";
    progress_made();
    scheduler_step(NULL, NULL);
    model_add_event(text, (struct site){0});
}

void actor_reads(const void *data, const char *text)
{
    actor_note(text);
    accesses_check(data, 1, ACCESS_TEST | ACCESS_READ, (struct site){0});
}

void actor_writes(void *data, const char *text)
{
    actor_note(text);
    accesses_check(data, 1, ACCESS_TEST | ACCESS_WRITE, (struct site){0});
}

void actor_pause(const char *text)
{
    NOTE_FRAME();
    model_add_event(text, (struct site){0});
    scheduler_sleep(WAIT_PAUSE, NULL, NEVER);
}

bool actor_suspend(struct actor *actor)
{
    struct thread *thread = actor->thread;
    if (thread->state != THREAD_RUNNABLE &&
        (thread->state == THREAD_ENDED || thread->wait != WAIT_TIME))
        return false;
    thread->state = THREAD_ASLEEP;
    thread->wait = WAIT_PAUSE;
    thread->awaited = NULL;
    thread->deadline = NEVER;
    if (model.is_drawn)
        lanes_suspend(thread);
    return true;
}

bool actor_paused(const struct actor *actor)
{
    return actor->thread->state == THREAD_ASLEEP && actor->thread->wait == WAIT_PAUSE;
}

void actor_resume(struct actor *actor)
{
    if (!actor_paused(actor))
        fault_raise(FINDING_CHECK, "%s should have got through by now, but is still at %s.",
                    thread_name(actor->thread), actor_place(actor));
    progress_made();
    if (model.is_drawn)
        lanes_add((struct trace_event){.what = "resumes", .object = thread_name(actor->thread)});
    thread_wake(actor->thread, WOKEN);
}

struct actor_counts actor_counts(const struct actor *actor)
{
    return actor->thread->counts;
}

const char *actor_place(const struct actor *actor)
{
    return mark_site(actor->thread->site);
}

const char *actor_write_place(const struct actor *actor)
{
    return mark_site(actor->thread->write_site);
}
