/* The words of a picture's events. A long run has a million, so none uses printf. */
#include "captions.h"

#include "labels.h"

enum {
    DETAIL_SIZE = 160
};

static char object_words[2 * LABEL_SIZE];
static char detail_words[DETAIL_SIZE];

static const char *join_words(char *joined, const char *first, const char *second,
                              const char *third)
{
    stpcpy(stpcpy(stpcpy(joined, first), second), third);
    return joined;
}

static void show_value(struct trace_event *event, const char *sign, long long value)
{
    if (value <= -MAX_VALUE_SHOWN || value >= MAX_VALUE_SHOWN)
        return;
    event->object = join_words(object_words, event->object, sign, "");
    event->shows_value = true;
    event->value = value;
}

static void caption_atomic(struct trace_event *event, const struct event *row, const void *variable)
{
    event->object = labels_atomic(variable);
    const bool updates = row->shows_before && row->shows_after;
    if (row->outcome && row->missed.site.address == 0 && !row->shows_after) {
        event->object = join_words(object_words, event->object, " fails", "");
        event->detail = strcmp(row->outcome, "fails") == 0
                            ? "The variable does not hold the expected value."
                            : "The values are equal, but a weak comparison may fail anyway.";
        return;
    }
    show_value(event, updates ? " ->" : " =", row->shows_after ? row->after : row->before);
    if (row->missed.site.address != 0)
        event->detail = join_words(detail_words, "It misses the store by ",
                                   model.record->names[row->missed.thread],
                                   " at the arrow's start, as its memory order allows.");
    else if (row->relaxed)
        event->detail = "It is relaxed, so it orders no other access.";
}

static void caption_object(struct trace_event *event, const struct event *row,
                           const struct object *object)
{
    event->object = labels_object(object);
    if (row->outcome && object->kind == OBJECT_CONDITION) {
        event->detail = "No thread is waiting, and a signal is not kept.";
    } else if (row->outcome) {
        event->object = join_words(object_words, event->object, " ", row->outcome);
    } else if (object->kind == OBJECT_SEMAPHORE) {
        show_value(event, " ->", object->count);
        event->detail = "The number is the semaphore's value after this step.";
    } else if (object->kind == OBJECT_BARRIER) {
        event->what = "opens";
        event->detail = "It is the last to arrive, so all go on.";
    } else if (object->kind == OBJECT_CRITICAL) {
        event->what = object->holder ? "enters" : "leaves";
    }
}

void captions_row(struct trace_event *event, const struct event *row, struct target target)
{
    event->what = row->what;
    if (target.object)
        caption_object(event, row, target.object);
    else if (target.variable)
        caption_atomic(event, row, target.variable);
    else if (row->site.address == 0)
        event->detail = "This is a note from the test.";
    else
        event->object = row->outcome;
    if (row->again)
        event->detail = "It repeats what it did before. Further rounds of this loop are not shown.";
}

const struct thread *captions_blocker(const struct thread *thread)
{
    const enum object_kind kind = thread_awaited_kind(thread);
    if (kind == OBJECT_NONE)
        return thread->wait == WAIT_JOIN ? thread->awaited : NULL;
    const struct object *object = thread->awaited;
    if (kind == OBJECT_SEMAPHORE)
        return object->attribute == 1 && object->holder != thread ? object->holder : NULL;
    return object_holder(object);
}

static void caption_object_wait(struct trace_event *event, const struct thread *thread)
{
    const struct object *object = thread->awaited;
    const struct thread *holder = captions_blocker(thread);
    event->object = labels_object(object);
    if (object->kind == OBJECT_CONDITION)
        event->detail = "It sleeps until another thread signals this condition variable.";
    else if (object->kind == OBJECT_SEMAPHORE)
        event->detail = "The semaphore is at 0, so it sleeps until another thread posts.";
    else if (object->kind == OBJECT_BARRIER)
        event->detail = "It sleeps until the last thread arrives at the barrier.";
    else if (holder)
        event->detail = join_words(detail_words, "The lock is held by ", thread_name(holder), ".");
}

void captions_wait(struct trace_event *event, const struct thread *thread)
{
    event->what = "waits for";
    switch (thread->wait) {
    case WAIT_OBJECT:
        caption_object_wait(event, thread);
        break;
    case WAIT_JOIN:
        event->object = thread_name(thread->awaited);
        event->detail = "A join sleeps until that thread has ended.";
        break;
    case WAIT_SETTLE:
        event->object = "the others";
        event->detail = "The test lets the other threads get as far as they can.";
        break;
    case WAIT_PAUSE:
        event->what = "is held up";
        event->detail = "The test keeps it here, as if it were slow.";
        break;
    case WAIT_TIME:
        event->what = "naps";
        break;
    case WAIT_TEAM:
    case WAIT_POOL:
        event->object = "its team";
        event->detail = thread->wait == WAIT_TEAM
                            ? join_words(detail_words, "It waits", thread->awaited_words, ".")
                            : NULL;
    }
}

void captions_waking(struct trace_event *event, enum wait_kind wait, enum wake_cause cause)
{
    event->what = wait == WAIT_TIME ? "wakes" : "goes on";
    if (cause == WOKEN_SPURIOUSLY)
        event->detail = "POSIX allows that, so a wait belongs in a loop that tests its condition.";
}
