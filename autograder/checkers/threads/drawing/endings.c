/* The last events of a picture: a race's two accesses, the threads that are stuck or go round in
 * loops, or the line that raised any other fault. */
#include "endings.h"

#include "checkers/core/checked_code.h"
#include "labels.h"
#include "lanes.h"

#include <execinfo.h>

static struct trace_event race_access(const char *verb, struct site site, const char *variable)
{
    return (struct trace_event){.is_fault = true,
                                .code = site.address,
                                .caller = site.caller,
                                .what = verb,
                                .object = strchr(verb, ' ') ? NULL : variable};
}

void endings_draw_race(const struct event *earlier, uint32_t row_count, const char *verb,
                       struct site site, uintptr_t address)
{
    char label[LABEL_SIZE];
    const char *variable = labels_name_variable(label, address) ? label : "shared memory";
    const struct thread *other = &model.threads[earlier->thread];
    lanes_close();

    struct trace_event first = race_access(earlier->what, earlier->site, variable);
    first.time = (double)lanes_event_before(other->id, row_count) + 0.5;
    first.detail = phrase_format("This access races with the one by %s at the arrow's end.",
                                 thread_name(model.self));
    struct trace_event second = race_access(verb, site, variable);
    second.detail = phrase_format(
        "Nothing orders this access after the one by %s, so either could come first: a data race.",
        thread_name(other));
    second.from = lanes_add_to(other, first);
    lanes_add_to(model.self, second);
}

static bool is_in_wait_cycle(const struct thread *thread)
{
    const struct thread *next = thread;
    for (uint32_t i = 0; i < model.thread_count && next && next->state == THREAD_ASLEEP; i++)
        if ((next = captions_blocker(next)) == thread)
            return true;
    return false;
}

static struct trace_event event_of(const struct thread *thread)
{
    const struct site site = thread->depth > 0 || thread->pooled ? thread->site : (struct site){0};
    return (struct trace_event){.code = site.address, .caller = site.caller, .peer = thread->id};
}

/* A thread that only joins a stuck one is not to blame. */
static void draw_stuck(const struct thread *thread)
{
    struct trace_event event = event_of(thread);
    captions_wait(&event, thread);
    event.kind = TRACE_STUCK;
    event.what = thread->wait == WAIT_PAUSE ? event.what : "stuck on";
    event.is_fault =
        thread->wait == WAIT_OBJECT || thread->wait == WAIT_TEAM || is_in_wait_cycle(thread);
    const struct thread *blocker = captions_blocker(thread);
    if (event.is_fault && blocker)
        event.peer = blocker->id;
    event.detail = phrase_format("It can never go on. %s", event.detail ? event.detail : "");
    lanes_add_to(thread, event);
}

static void draw_looping(const struct thread *thread)
{
    struct trace_event event = event_of(thread);
    event.is_fault = true;
    event.what = "keeps looping";
    event.detail = "It was still going round this loop when the checker stopped it.";
    lanes_add_to(thread, event);
}

static void draw_unfinished(bool is_deadlock)
{
    lanes_close();
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        if (!is_deadlock && thread_is_active(thread) && thread->depth > 0)
            draw_looping(thread);
        else if (is_deadlock && thread->state == THREAD_ASLEEP && !thread_is_active(thread) &&
                 thread->wait != WAIT_POOL)
            draw_stuck(thread);
    }
}

/* The innermost line of the checked code that is running, or 0. A frame that a signal interrupted
 * is at its instruction, and the others are just past a call. */
static uintptr_t running_line(bool has_crashed)
{
    void *frames[MAX_MARKED_FRAMES];
    const int depth = backtrace(frames, MAX_MARKED_FRAMES);
    for (int i = 1; i < depth; i++) {
        if (!is_checked_code(frames[i]))
            continue;
        const bool follows_handler = has_crashed && i > 1 &&
                                     (uintptr_t)frames[i - 1] > (uintptr_t)etext &&
                                     (uintptr_t)frames[i - 2] < (uintptr_t)etext;
        return (uintptr_t)frames[i] - !follows_handler;
    }
    return 0;
}

static void draw_fault_here(enum finding_kind kind)
{
    static const char *const labels[] = {
        [FINDING_CHECK] = "a check fails", [FINDING_EXIT] = "exits with an error",
        [FINDING_CRASH] = "crashes",       [FINDING_MEMORY] = "invalid access",
        [FINDING_MISUSE] = "misuse",       [FINDING_LIMIT] = "cannot be checked"};
    const struct trace_event event = {.is_fault = true,
                                      .code = running_line(kind == FINDING_CRASH),
                                      .what = labels[kind],
                                      .object = kind == FINDING_MISUSE ? model.self->call : NULL,
                                      .detail = "The fault was found here."};
    lanes_close();
    lanes_add_to(model.self, event);
}

void endings_draw(void)
{
    const enum finding_kind kind = model.record->fault.kind;
    const bool ran_out = record_ran_out(model.record);
    if (kind == FINDING_NONE) {
        lanes_close();
    } else if (ran_out && model.plan.is_program) {
        lanes_close();
        trace_add(&(struct trace_event){.kind = TRACE_NOTE, .what = "The checker stopped here."});
    } else if (kind == FINDING_DEADLOCK || kind == FINDING_NO_PROGRESS || ran_out) {
        draw_unfinished(kind == FINDING_DEADLOCK);
    } else {
        draw_fault_here(kind);
    }
}
