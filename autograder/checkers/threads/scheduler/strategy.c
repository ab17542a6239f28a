/* Every choice in a schedule. The seed picks one of three policies, since each finds faults
 * that the others miss:
 * - a random walk, which switches often or seldom;
 * - priorities that change at a few random steps (the PCT algorithm of Burckhardt and others),
 *   which holds one thread back for a long time;
 * - lockstep, in which a livelock never breaks up by luck. */
#include "strategy.h"

#include "checkers/threads/detectors/progress.h"
#include "generator.h"

enum policy {
    POLICY_RANDOM,
    POLICY_PRIORITIES,
    POLICY_LOCKSTEP,
    POLICY_REPLAY
};

enum {
    MAX_CHANGE_POINTS = 3,
    FAIR_AFTER_STEPS = 2000, /* Priorities could starve a thread for ever, so they end here. */
    MAX_SPIN = 5000,
    MAX_SPURIOUS_WAKES = 3,
    BLOCKS_IN_A_ROUND = 32,
    ROUND_NANOSECONDS = 20,
    MAX_EARLY_TIMEOUT = 999999999
};

static enum policy policy;
static struct generator picks;
static struct generator chances;
static uint32_t switch_odds; /* A random walk picks afresh at one step in this many. */
static bool lets_spin;
static uint32_t spurious_wakes_left;
static uint64_t change_points[MAX_CHANGE_POINTS];
static int32_t demotion_count;
static uint64_t priority_salt;
static uint32_t stale_odds; /* An atomic misses a store at one chance in this many; 0 for never. */
static uint64_t stale_salt;
static uint32_t slice_position;
static uint32_t slice_steps;

void strategy_start(void)
{
    const uint64_t seed = model.plan.seed;
    picks = (struct generator){generator_mix(seed)};
    chances = (struct generator){generator_next(&picks)};
    policy = seed % 32 == 2 ? POLICY_LOCKSTEP : seed % 4 == 3 ? POLICY_PRIORITIES : POLICY_RANDOM;
    policy = model.plan.choices ? POLICY_REPLAY : policy;
    switch_odds = 1U << generator_below(&picks, 4);
    lets_spin = generator_below(&picks, 2);
    spurious_wakes_left = generator_below(&picks, 2) * MAX_SPURIOUS_WAKES;
    priority_salt = generator_next(&picks);

    /* How long the run will be is not known, so its length is guessed on a scale of doublings. */
    const uint32_t length = 16U << generator_below(&picks, 5);
    for (uint32_t i = generator_below(&picks, MAX_CHANGE_POINTS); i < MAX_CHANGE_POINTS; i++)
        change_points[i] = 1 + generator_below(&picks, length);

    /* Lockstep is for livelocks, and a test keeps its crowds for the first schedules. */
    stale_salt = generator_mix(priority_salt);
    stale_odds = seed == 1 || seed % 32 == 2 ? 0 : 2 * (uint32_t)(stale_salt % 4);
}

uint32_t strategy_chance(uint32_t limit)
{
    return generator_below(&chances, limit);
}

/* A draw depends on no other thread, so it survives an edit to the choices. A thread that is
 * looping sees the last store, since C11 wants each to be seen in the end. */
size_t strategy_staleness(size_t count)
{
    struct thread *self = model.self;
    if (stale_odds == 0 || self->looping.repeats > 0 || model.equal_speed || model.favours_earlier)
        return 0;
    struct generator draws = {generator_mix(stale_salt + self->id) + self->stale_draws++};
    const uint64_t bit = (uint64_t)1 << generator_below(&draws, 64);
    if (count == 0 || generator_below(&draws, stale_odds) > 0 ||
        (model.plan.choices && !(model.plan.choices->stale & bit)))
        return 0;
    model.record->choices.stale |= bit;
    return 1 + generator_below(&draws, (uint32_t)count);
}

bool strategy_in_lockstep(void)
{
    return policy == POLICY_LOCKSTEP && !model.equal_speed;
}

void strategy_break_lockstep(void)
{
    policy = POLICY_RANDOM;
}

static void record_slice(const struct thread *thread, uint32_t steps)
{
    struct choices *choices = &model.record->choices;
    struct slice *last = &choices->slices[choices->count > 0 ? choices->count - 1 : 0];
    if (choices->count > 0 && last->thread == thread->id && last->steps > 0 && steps > 0)
        last->steps += steps;
    else if (choices->count < MAX_SLICES)
        choices->slices[choices->count++] = (struct slice){thread->id, steps};
    else
        choices->truncated = true;
}

/* The others may be slow, so a sleep can end before they have moved. Deadlines still pass in order,
 * and a timeout of a second or more is taken to be long enough for anything that can run. */
static struct thread *next_to_time_out(void)
{
    struct thread *first = NULL;
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (model.threads[i].deadline < (first ? first->deadline : NEVER))
            first = &model.threads[i];
    return first && (first->wait == WAIT_TIME || first->deadline - model.now <= MAX_EARLY_TIMEOUT)
               ? first
               : NULL;
}

static void wake_early(struct thread *thread)
{
    if (thread->deadline != NEVER && thread == next_to_time_out()) {
        model.now = thread->deadline > model.now ? thread->deadline : model.now;
        thread_wake(thread, WOKEN_BY_TIME);
    } else if (thread_awaited_kind(thread) == OBJECT_CONDITION) {
        thread_wake(thread, WOKEN_SPURIOUSLY);
    } else {
        return;
    }
    record_slice(thread, 0);
}

static void maybe_wake_early(void)
{
    const uint32_t draw = generator_below(&picks, 16);
    struct thread *timed = draw < 4 ? next_to_time_out() : NULL;
    if (timed)
        wake_early(timed);
    if (draw == 4 && spurious_wakes_left > 0) {
        struct thread *thread = &model.threads[generator_below(&picks, model.thread_count)];
        if (thread_awaited_kind(thread) == OBJECT_CONDITION) {
            spurious_wakes_left--;
            wake_early(thread);
        }
    }
}

static struct thread *pick_at_random(void)
{
    uint16_t runnable[MAX_THREADS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (model.threads[i].state == THREAD_RUNNABLE)
            runnable[count++] = (uint16_t)i;
    return count > 0 ? &model.threads[runnable[generator_below(&picks, count)]] : model.self;
}

static struct thread *pick_by_priority(void)
{
    for (int i = 0; i < MAX_CHANGE_POINTS; i++)
        if (change_points[i] == model.steps)
            model.self->demotion = ++demotion_count;

    struct thread *best = model.self;
    int64_t best_priority = INT64_MIN;
    for (uint32_t i = 0; i < model.thread_count; i++) {
        if (model.threads[i].state != THREAD_RUNNABLE)
            continue;
        const int32_t demotion = model.threads[i].demotion;
        const int64_t priority =
            demotion > 0 ? -demotion : (int64_t)(generator_mix(priority_salt + i) >> 1);
        if (priority > best_priority) {
            best = &model.threads[i];
            best_priority = priority;
        }
    }
    return best;
}

/* Threads start together. One that has computed for a while sits out as many rounds. */
static struct thread *pick_in_lockstep(void)
{
    struct thread *thread = model.self;
    if (thread->state == THREAD_RUNNABLE &&
        (strcmp(thread->call, "pthread_create") == 0 || strcmp(thread->call, "thrd_create") == 0))
        return thread;
    for (;;) {
        thread = &model.threads[thread->id + 1 < model.thread_count ? thread->id + 1 : 0];
        model.now += thread->id == 0 ? ROUND_NANOSECONDS : 0;
        if (thread->state != THREAD_RUNNABLE)
            continue;
        if (thread->blocks < BLOCKS_IN_A_ROUND)
            return thread;
        thread->blocks -= BLOCKS_IN_A_ROUND;
    }
}

/* Choices that were edited may not fit the run. A slice that cannot run is passed over, and
 * once none is left each thread runs for as long as it gets anywhere. */
static struct thread *pick_from_choices(void)
{
    const struct choices *choices = model.plan.choices;
    for (; slice_position < choices->count; slice_position++, slice_steps = 0) {
        const struct slice slice = choices->slices[slice_position];
        struct thread *thread = &model.threads[slice.thread];
        if (slice.thread >= model.thread_count)
            continue;
        if (slice.steps == 0)
            wake_early(thread);
        else if (thread->state == THREAD_RUNNABLE && slice_steps++ < slice.steps)
            return thread;
    }
    struct thread *self = model.self;
    if (model.steps > FAIR_AFTER_STEPS ||
        (self->state == THREAD_RUNNABLE && self->looping.repeats > 0))
        return pick_at_random();
    for (uint32_t i = 0; self->state != THREAD_RUNNABLE; i++)
        self = &model.threads[i];
    return self;
}

/* A thread that waits in a loop may give up after so many tries and do something else. Some
 * schedules let it get that far alone; the others preempt it. */
static struct thread *pick_for_spinner(struct thread *self)
{
    lets_spin &= self->looping.repeats < MAX_SPIN;
    if (lets_spin && !progress_is_idle(self))
        return self;
    self->demotion = ++demotion_count;
    return pick_at_random();
}

static struct thread *pick(void)
{
    if (policy == POLICY_REPLAY)
        return pick_from_choices();
    if (policy == POLICY_LOCKSTEP)
        return pick_in_lockstep();

    maybe_wake_early();
    struct thread *self = model.self;
    const bool can_go_on = self->state == THREAD_RUNNABLE;
    if (can_go_on && self->looping.repeats > 0)
        return pick_for_spinner(self);
    if (policy == POLICY_PRIORITIES && model.steps < FAIR_AFTER_STEPS)
        return pick_by_priority();
    return can_go_on && generator_below(&picks, switch_odds) > 0 ? self : pick_at_random();
}

static struct thread *pick_earliest(void)
{
    struct thread *best = model.self;
    for (uint32_t i = 0; i < model.thread_count; i++)
        if (model.threads[i].state == THREAD_RUNNABLE &&
            (best->state != THREAD_RUNNABLE || model.threads[i].elapsed < best->elapsed))
            best = &model.threads[i];
    return best;
}

struct thread *strategy_choose(void)
{
    /* These two are no choices, so they are not recorded. A spinner must still yield. */
    if (model.equal_speed)
        return pick_earliest();
    for (uint32_t i = 0; model.favours_earlier && i < model.thread_count; i++)
        if (model.threads[i].state == THREAD_RUNNABLE && model.threads[i].looping.repeats == 0)
            return &model.threads[i];

    struct thread *next = pick();
    record_slice(next, 1);
    return next;
}
