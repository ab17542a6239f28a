/* Finds deadlocks, lost wake-ups, busy waiting and livelocks, and says who waits for what. */
#include "stuck.h"

#include "fault.h"
#include "objects.h"
#include "progress.h"
#include "scheduler.h"
#include "strategy.h"

#include <inttypes.h>
#include <stdio.h>

/* In steps. A loop that gives up sooner than PATIENCE is never taken for an endless one. */
enum {
    SKIP_AHEAD_AFTER = 64,
    PATIENCE = 20000,
    LONGEST_SETTLE = 100000
};
enum {
    LAPS_OF_PROOF = 3,
    LONGEST_PHRASE = 512
};

static uint64_t settle_start;

/* What holds for the threads that can still move. */
struct movers {
    int count;
    bool all_idle;
    bool all_lapping;
    bool all_changing;
    bool any_changing;
    bool any_failing;
};

struct thread *stuck_settling_thread(void)
{
    struct thread *test = &model.threads[0];
    return test->state == THREAD_ASLEEP && test->wait == WAIT_SETTLE ? test : NULL;
}

static void say_sleeper(const struct thread *thread)
{
    if (thread->wait == WAIT_PAUSE) {
        fault_say_thread(thread, "is held up by the test", (struct site){0}, "");
        return;
    }
    if (thread->depth == 0)
        return; /* The test itself, waiting for the rest. */

    char rest[LONGEST_PHRASE];
    int length = thread->wait == WAIT_JOIN
                     ? snprintf(rest, sizeof rest, " for %s to end", thread_name(thread->awaited))
                     : objects_describe_wait(rest, sizeof rest / 2, thread);
    const struct object *held = objects_next_held(thread, NULL);
    int others = 0;
    for (const struct object *other = held; other && (other = objects_next_held(thread, other));)
        others++;
    if (held && held == thread->awaited)
        length += snprintf(rest + length, sizeof rest - (size_t)length, ", since %s",
                           fault_place((struct site){held->taken_at.address, 0}));
    else if (held)
        length += snprintf(rest + length, sizeof rest - (size_t)length, ", holding the %s from %s",
                           objects_kind_name(held->kind),
                           fault_place((struct site){held->taken_at.address, 0}));
    if (others > 0)
        snprintf(rest + length, sizeof rest - (size_t)length, " and %d more", others);
    fault_say_thread(thread, "waits", thread->site, rest);
}

static void say_threads(void)
{
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        if (thread_is_active(thread))
            fault_say_thread(thread, thread->depth > 0 ? "loops" : "could go on",
                             thread->depth > 0 ? thread->site : (struct site){0}, "");
        else if (thread->state == THREAD_ASLEEP)
            say_sleeper(thread);
    }
}

/* The object on which a wake-up was lost, or NULL if the sleepers are in each other's way. */
static const struct object *find_lost_wake_up(void)
{
    const struct object *lost = NULL;
    bool others_ran = false;
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        const enum object_kind kind = objects_awaited_kind(thread);
        if (kind == OBJECT_NONE || thread->depth == 0) {
            others_ran |= thread->entered_student_code;
            continue;
        }
        const struct object *object = thread->awaited;
        if (objects_next_held(thread, NULL) ||
            (kind != OBJECT_CONDITION && kind != OBJECT_SEMAPHORE) ||
            (kind == OBJECT_SEMAPHORE && lost && lost != object))
            return NULL;
        if (!lost || object->signal_fate)
            lost = object;
    }
    return others_ran || (lost && lost->signal_fate) ? lost : NULL;
}

void stuck_all_asleep(void)
{
    if (stuck_settling_thread()) {
        scheduler_wake(stuck_settling_thread(), WOKEN);
        return;
    }
    bool all_ended = true;
    for (uint32_t i = 0; i < model.thread_count; i++)
        all_ended &= model.threads[i].state == THREAD_ENDED;
    if (all_ended)
        model_finish();

    const struct object *lost = find_lost_wake_up();
    fault_say(lost ? "Lost wake-up in schedule %" PRIu64 ". No thread is left to wake these:\n"
                   : "Deadlock in schedule %" PRIu64 ". No thread can move:\n",
              model.plan.seed);
    say_threads();
    if (lost && lost->signal_fate)
        fault_say("The last signal, at %s, %s.\n", fault_place(lost->signalled_at),
                  lost->signal_fate);
    const struct object *own = model.self->awaited;
    if (model.thread_count == 1 && objects_awaited_kind(model.self) == OBJECT_SEMAPHORE)
        fault_say("That semaphore was given the value %d at %s.\n", own->variety,
                  fault_place(own->made_at));
    fault_end(FAULT_DEADLOCK, lost != NULL);
}

/* While the rest wait in loops, time passes at once for a sleeper that is no part of them. */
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

static struct movers look_at_movers(void)
{
    const uint64_t lately = model.steps - (model.steps - progress_last_news()) / 2;
    struct movers movers = {.all_idle = true, .all_lapping = true, .all_changing = true};
    for (uint32_t i = 0; i < model.thread_count; i++) {
        const struct thread *thread = &model.threads[i];
        const struct looping *looping = &thread->looping;
        if (!thread_is_active(thread) &&
            (thread->state == THREAD_ENDED || looping->last_step < lately))
            continue;
        movers.count++;
        movers.all_idle &= !thread_is_active(thread) || progress_is_idle(thread);
        movers.all_lapping &= looping->laps >= LAPS_OF_PROOF;
        movers.all_changing &= looping->last_change > lately;
        movers.any_changing |= looping->last_change > lately;
        movers.any_failing |= looping->last_failed_try > lately;
    }
    return movers;
}

static _Noreturn void give_up(enum fault_kind kind, const char *name, const char *explanation)
{
    fault_say("%s in schedule %" PRIu64 ". %s:\n", name, model.plan.seed, explanation);
    say_threads();
    fault_end(kind, (uintptr_t)name);
}

static void judge_loops(const struct movers *movers)
{
    /* A test is so small that going on this long in lockstep is proof enough. */
    const bool all_back_off = movers->count > 1 && movers->all_changing && movers->any_failing;
    if (all_back_off && (movers->all_lapping || (strategy_in_lockstep() && !model.plan.is_program)))
        give_up(FAULT_NO_PROGRESS, "Livelock",
                "These threads keep trying and backing off in step, and none gets through");

    /* Lockstep can also shut one thread out for ever, as no real machine would. */
    if (strategy_in_lockstep()) {
        strategy_break_lockstep();
        progress_news();
    } else if (movers->all_lapping && !movers->any_changing) {
        give_up(FAULT_NO_PROGRESS, "Endless spinning",
                "Nothing is left that could change what these loops wait for");
    } else if (movers->all_lapping) {
        give_up(movers->any_failing ? FAULT_NO_PROGRESS : FAULT_BEYOND, "No end",
                "These threads go through the same states again and again");
    }
}

void stuck_look_for_loops(void)
{
    const uint64_t stale = model.steps - progress_last_news();
    if (stale > SKIP_AHEAD_AFTER)
        skip_ahead();
    if (model.steps > model.plan.step_limit / 2 && strategy_in_lockstep())
        strategy_break_lockstep();
    if (model.steps > model.plan.step_limit) {
        fault_say("Schedule %" PRIu64 " had not ended after %" PRIu64
                  " steps. Is there an endless loop?\n",
                  model.plan.seed, model.plan.step_limit);
        say_threads();
        fault_end(FAULT_BEYOND, 0);
    }

    struct thread *test = stuck_settling_thread();
    if (!test && stale <= PATIENCE)
        return;
    const struct movers movers = look_at_movers();
    if (stale > PATIENCE && (!test || strategy_in_lockstep()))
        judge_loops(&movers);
    else if (test &&
             (movers.all_idle || stale > PATIENCE || model.steps - settle_start > LONGEST_SETTLE))
        scheduler_wake(test, WOKEN);
}

void stuck_settle(bool must_sleep)
{
    settle_start = model.steps;
    progress_news();
    scheduler_sleep(WAIT_SETTLE, NULL, NEVER);
    progress_news();
    bool still_moving = false;
    for (uint32_t i = 1; i < model.thread_count; i++)
        still_moving |= thread_is_active(&model.threads[i]);
    if (!still_moving || !must_sleep)
        return;

    fault_say("Busy waiting. A thread that has to wait must sleep until it is woken, not spin or "
              "poll:\n");
    for (uint32_t i = 1; i < model.thread_count; i++)
        if (thread_is_active(&model.threads[i]))
            fault_say_thread(&model.threads[i], "loops", model.threads[i].site, "");
    fault_end(FAULT_NO_PROGRESS, 0);
}
