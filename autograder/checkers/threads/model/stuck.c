/* Decides when threads are stuck: all asleep, waiting in loops, or in a livelock. */
#include "stuck.h"

#include "describe.h"
#include "progress.h"
#include "scheduler.h"
#include "sleepers.h"
#include "strategy.h"

#include <inttypes.h>

/* In steps. A loop that gives up sooner than PATIENCE is never taken for an endless one. */
enum {
    SKIP_AHEAD_AFTER = 64,
    PATIENCE = 20000,
    MAX_SETTLE = 100000
};
enum {
    LAPS_OF_PROOF = 3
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

void stuck_all_asleep(void)
{
    if (stuck_settling_thread()) {
        scheduler_wake(stuck_settling_thread(), WOKEN);
        return;
    }
    bool all_ended = true;
    for (uint32_t i = 0; i < model.thread_count; i++)
        all_ended &= model.threads[i].state == THREAD_ENDED || model.threads[i].wait == WAIT_POOL;
    if (all_ended)
        model_finish();

    sleepers_report_deadlock();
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

static _Noreturn void give_up(enum finding_kind kind, const char *name, const char *explanation)
{
    fault_raise_as(kind, (uintptr_t)name, "%s in schedule %" PRIu64 ". %s:\n%s", name,
                   model.plan.seed, explanation, sleepers_describe());
}

static void judge_loops(const struct movers *movers)
{
    /* A test is so small that going on this long in lockstep is proof enough. */
    const bool all_back_off = movers->count > 1 && movers->all_changing && movers->any_failing;
    if (all_back_off && (movers->all_lapping || (strategy_in_lockstep() && !model.plan.is_program)))
        give_up(FINDING_NO_PROGRESS, "Livelock",
                "These threads keep trying and backing off, and none gets through");

    /* Lockstep can also shut one thread out for ever, as no real machine would. */
    if (strategy_in_lockstep()) {
        strategy_break_lockstep();
        progress_news();
    } else if (movers->all_lapping && !movers->any_changing) {
        give_up(FINDING_NO_PROGRESS, "Endless spinning",
                "Nothing is left that could change what these loops wait for");
    } else if (movers->all_lapping) {
        give_up(movers->any_failing ? FINDING_NO_PROGRESS : FINDING_LIMIT, "No end",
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
    if (model.steps > model.plan.step_limit)
        fault_raise(FINDING_LIMIT,
                    "Schedule %" PRIu64 " had not ended after %" PRIu64
                    " steps. Is there an endless loop?\n%s",
                    model.plan.seed, model.plan.step_limit, sleepers_describe());

    struct thread *test = stuck_settling_thread();
    if (!test && stale <= PATIENCE)
        return;
    const struct movers movers = look_at_movers();
    if (stale > PATIENCE && (!test || strategy_in_lockstep()))
        judge_loops(&movers);
    else if (test &&
             (movers.all_idle || stale > PATIENCE || model.steps - settle_start > MAX_SETTLE))
        scheduler_wake(test, WOKEN);
}

void stuck_settle(bool must_sleep)
{
    settle_start = model.steps;
    progress_news();
    scheduler_sleep(WAIT_SETTLE, NULL, NEVER);
    progress_news();
    struct text rows = {0};
    for (uint32_t i = 1; must_sleep && i < model.thread_count; i++)
        if (thread_is_active(&model.threads[i]))
            text_add(&rows, describe_thread(&model.threads[i], "loops", model.threads[i].site, ""));
    if (rows.length > 0)
        fault_raise(FINDING_NO_PROGRESS,
                    "Busy waiting. A thread that has to wait must sleep until it is woken, not "
                    "spin or poll:\n%s",
                    rows.bytes);
}
