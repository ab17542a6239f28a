/* Explains a deadlock: who waits where, for what, held by whom. */
#include "deadlock.h"

#include "checkers/threads/model/model.h"

#include <inttypes.h>

enum {
    MAX_LISTED_AT_A_LINE = 7
};

static const char *place_taken(const struct object *object)
{
    return mark_place(object->taken_at.address);
}

static void add_lock(struct text *text, const struct object *lock)
{
    if (lock->name[0] != '\0')
        text_add(text, lock->name);
    else
        text_printf(text, "the %s", object_kind_name(lock->kind));
}

static void add_holder(struct text *text, const struct object *lock, const struct thread *waiter)
{
    const struct thread *holder = object_holder(lock);
    if (!holder)
        holder = &model.threads[model.thread_count - 1];
    const bool has_returned = holder->state == THREAD_ENDED || holder->depth == 0 ||
                              (holder == waiter && holder == lock->holder &&
                               lock->taken_in_call != holder->looping.calls);

    text_add(text, lock->name[0] != '\0' ? ", which " : " that ");
    if (has_returned)
        text_printf(text, "%s took at %s and never released",
                    holder == waiter ? "an earlier call" : thread_name(holder), place_taken(lock));
    else if (holder == waiter && lock->kind == OBJECT_CRITICAL)
        text_add(text, "it is already in");
    else if (holder == waiter)
        text_printf(text, "it holds itself, since %s", place_taken(lock));
    else
        text_printf(text, "%s holds", thread_name(holder));
}

static void add_awaited(struct text *text, const struct thread *thread)
{
    const struct object *object = thread->awaited;
    if (thread->wait == WAIT_JOIN) {
        text_printf(text, " for %s to end", thread_name(thread->awaited));
    } else if (object->kind == OBJECT_SEMAPHORE) {
        text_add(text, " for a semaphore at 0");
        if (object->holder && object->attribute == 1)
            text_printf(text, ", last taken by %s at %s", thread_name(object->holder),
                        place_taken(object));
    } else if (object->kind == OBJECT_CONDITION) {
        text_add(text, " for a signal");
    } else if (object->kind == OBJECT_BARRIER) {
        text_printf(text, " at a barrier for %d, which %ld reached", object->attribute,
                    object->count);
    } else {
        text_add(text, " for ");
        add_lock(text, object);
        add_holder(text, object, thread);
    }
}

/* The next lock after `previous`, which may be NULL, that the thread holds; or NULL. */
static const struct object *next_held(const struct thread *thread, const struct object *previous)
{
    for (const struct object *object = previous ? previous + 1 : model.objects;
         object < model.objects + model.object_count; object++)
        if ((object->kind <= OBJECT_RWLOCK && object->holder == thread) ||
            (object->kind == OBJECT_RWLOCK && object->read_locks[thread->id] > 0))
            return object;
    return NULL;
}

static void add_held(struct text *text, const struct thread *thread)
{
    int count = 0;
    for (const struct object *held = NULL; (held = next_held(thread, held));) {
        if (held == thread->awaited || count++ > 0)
            continue;
        text_add(text, ", holding ");
        add_lock(text, held);
        text_printf(text, " from %s", place_taken(held));
    }
    if (count > 1)
        text_printf(text, " and %d more", count - 1);
}

static const char *describe_blocked(const struct thread *thread)
{
    static const struct site nowhere;
    if (thread->wait == WAIT_PAUSE)
        return describe_thread(thread, "is held up by the test", nowhere, "");
    if (thread->wait == WAIT_TEAM)
        return describe_thread(thread, "waits", thread->site, thread->awaited_words);
    if (thread->wait != WAIT_OBJECT && (thread->wait != WAIT_JOIN || thread->depth == 0))
        return "";
    struct text rest = {0};
    add_awaited(&rest, thread);
    add_held(&rest, thread);
    const char *rows =
        describe_thread(thread, "waits", thread->depth > 0 ? thread->site : nowhere, rest.bytes);
    text_free(&rest);
    return rows;
}

static const char *describe_unfinished(const struct thread *thread)
{
    if (thread_is_active(thread))
        return thread->depth > 0 ? describe_thread(thread, "loops", thread->site, "") : "";
    return thread->state == THREAD_ASLEEP ? describe_blocked(thread) : "";
}

static const char *describe_looping(const struct thread *thread)
{
    return thread->id > 0 && thread_is_active(thread)
               ? describe_thread(thread, "loops", thread->site, "")
               : "";
}

static const char *list_threads(const char *(*describe)(const struct thread *))
{
    static struct text rows;
    text_free(&rows);
    uintptr_t listed[MAX_THREADS];
    uint32_t count = 0;
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const char *row = describe(&model.threads[i]);
        if (row[0] == '\0')
            continue;
        listed[count] = model.threads[i].site.address;
        uint32_t alike = 0;
        for (uint32_t earlier = 0; earlier < count; earlier++)
            alike += listed[earlier] == listed[count];
        if (alike < MAX_LISTED_AT_A_LINE) {
            text_add(&rows, row);
            count++;
        } else {
            left_out++;
        }
    }
    if (left_out > 0)
        text_printf(&rows, "  and %" PRIu32 " more, each at one of those lines\n", left_out);
    return text_string(&rows);
}

const char *deadlock_describe_threads(void)
{
    return list_threads(describe_unfinished);
}

const char *deadlock_describe_loops(void)
{
    return list_threads(describe_looping);
}

/* The condition variable or the one semaphore on which all the blocked threads wait, with no lock
 * held. NULL if they are in each other's way instead. */
static const struct object *find_unsignalled(void)
{
    const struct object *found = NULL;
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        const enum object_kind kind = thread_awaited_kind(thread);
        if (kind == OBJECT_NONE)
            continue;
        const struct object *object = thread->awaited;
        if (next_held(thread, NULL) || (kind != OBJECT_CONDITION && kind != OBJECT_SEMAPHORE) ||
            (kind == OBJECT_SEMAPHORE && found && found != object))
            return NULL;
        if (!found || object->missed_signal)
            found = object;
    }
    return found;
}

/* Whether some thread that could have woken them has been through the student's code. */
static bool another_got_through(void)
{
    for (uint32_t i = 1; i < model.thread_count; i++)
        if (model.threads[i].entered_student_code &&
            thread_awaited_kind(&model.threads[i]) == OBJECT_NONE)
            return true;
    return false;
}

/* If all sleep on one semaphore, its first value may be the fault. */
static const char *describe_first_value(void)
{
    const struct object *only = NULL;
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        if (thread_awaited_kind(thread) == OBJECT_NONE)
            continue;
        if (only && only != thread->awaited)
            return "";
        only = thread->awaited;
    }
    if (!only || only->kind != OBJECT_SEMAPHORE)
        return "";
    return phrase_format("That semaphore was given the value %d at %s.\n", only->attribute,
                         mark_site(only->made_at));
}

void deadlock_raise(void)
{
    const struct object *object = find_unsignalled();
    const bool lost = object && (object->missed_signal || another_got_through());
    const char *rows = deadlock_describe_threads();
    const char *clue = lost ? "" : describe_first_value();
    if (object && object->missed_signal)
        clue = phrase_format("The last signal, at %s, %s.\n", mark_site(object->signalled_at),
                             object->missed_signal);
    fault_raise_as(FINDING_DEADLOCK, lost,
                   lost ? "Lost wake-up in schedule %" PRIu64
                          ". No thread is left to wake these:\n%s%s"
                        : "Deadlock in schedule %" PRIu64 ". No thread can move:\n%s%s",
                   model.plan.seed, rows, clue);
}
