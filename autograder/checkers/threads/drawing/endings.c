/* The last events of a picture: a race's two accesses, the threads that are stuck or go round in
 * loops, or the line that raised any other fault. */
#include "endings.h"

#include "labels.h"
#include "lanes.h"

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

/* A thread that only joins a stuck one is not to blame. */
static void draw_stuck(const struct thread *thread)
{
    struct trace_event event = {.peer = thread->id};
    captions_wait(&event, thread);
    event.kind = TRACE_STUCK;
    event.what = thread->wait == WAIT_PAUSE ? event.what : "stuck on";
    event.is_fault =
        thread->wait == WAIT_OBJECT || thread->wait == WAIT_TEAM || is_in_wait_cycle(thread);
    const struct thread *blocker = captions_blocker(thread);
    if (event.is_fault && blocker)
        event.peer = blocker->id;
    event.detail = phrase_format("It can never go on. %s", event.detail ? event.detail : "");
    lanes_add_to(thread, lanes_at_call(thread, event));
}

static void draw_looping(const struct thread *thread)
{
    const struct trace_event event = {
        .is_fault = true,
        .what = "keeps looping",
        .detail = "It was still going round this loop when the checker stopped it."};
    lanes_add_to(thread, lanes_at_call(thread, event));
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

/* At the line that the report blames. A test's check may blame one that another thread runs. */
static void draw_fault_here(const struct fault *fault)
{
    static const char *const labels[] = {
        [FINDING_CHECK] = "a check fails", [FINDING_EXIT] = "stops with an error",
        [FINDING_CRASH] = "crashes",       [FINDING_MEMORY] = "invalid access",
        [FINDING_MISUSE] = "misuse",       [FINDING_LIMIT] = "cannot be checked"};
    struct trace_event event = {
        .is_fault = true, .what = labels[fault->kind], .detail = "The fault was found here."};
    if (fault->kind != FINDING_CHECK)
        event.code =
            marks_first_blamed((struct subject){.is_program = model.plan.is_program}, fault->text);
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
        draw_fault_here(&model.record->fault);
    }
}
