/* Edits the choices one slice at a time, and keeps what each edited run really did if that is
 * shorter. */
#include "shrink.h"

#include "worker.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* These are counts, so the result is the same on every machine. */
    MAX_SHRINK_TRIALS = 200,
    MAX_SHRINK_STEPS = 400000,
    /* In a short-lived process, these take about as long as steps do. */
    BLOCKS_IN_A_STEP = 8,
    STEPS_FOR_A_THREAD = 100
};

enum edit {
    EDIT_PULL,
    EDIT_DELAY,
    EDIT_DROP,
    EDIT_COUNT
};

struct shrinker {
    struct work work;
    struct choices *draft;
    struct record *best;
    uint64_t trials;
    uint64_t steps;
    bool improved;
};

static void remove_slice(struct choices *choices, uint32_t index)
{
    choices->count--;
    memmove(&choices->slices[index], &choices->slices[index + 1],
            (choices->count - index) * sizeof *choices->slices);
}

/* Joins a slice with its thread's next one, at the earlier or the later place, or drops it. */
static bool apply(struct choices *choices, uint32_t index, enum edit edit)
{
    struct slice *slices = choices->slices;
    uint32_t next = index + 1;
    while (next < choices->count && slices[next].thread != slices[index].thread)
        next++;
    const bool joins = next < choices->count && slices[index].steps > 0 && slices[next].steps > 0;
    if (joins == (edit == EDIT_DROP))
        return false;
    if (joins)
        slices[index].steps = slices[next].steps += slices[index].steps;
    remove_slice(choices, edit == EDIT_PULL ? next : index);
    return true;
}

static bool is_spent(const struct shrinker *shrinker)
{
    return shrinker->trials >= MAX_SHRINK_TRIALS || shrinker->steps >= MAX_SHRINK_STEPS;
}

static uint64_t cost_of(const struct record *run)
{
    return run->steps * run->step_cost + run->work / BLOCKS_IN_A_STEP +
           (uint64_t)run->thread_count * STEPS_FOR_A_THREAD;
}

static bool is_simpler(const struct record *run, const struct record *other)
{
    if (run->choices.stale != other->choices.stale)
        return __builtin_popcountll(run->choices.stale) <
               __builtin_popcountll(other->choices.stale);
    return run->choices.count < other->choices.count ||
           (run->choices.count == other->choices.count && run->steps < other->steps);
}

static bool try_draft(struct shrinker *shrinker)
{
    const struct work_done *done = worker_run(&shrinker->work);
    shrinker->trials++;
    if (!done)
        return false;
    const struct record *run = &done->record;
    shrinker->steps += cost_of(run);
    struct record *best = shrinker->best;
    if (run->fault.kind != best->fault.kind || run->fault.signature != best->fault.signature ||
        run->choices.truncated || !is_simpler(run, best))
        return false;
    *best = *run;
    shrinker->improved = true;
    return true;
}

static bool try_edits(struct shrinker *shrinker, uint32_t index)
{
    const struct choices *choices = &shrinker->best->choices;
    for (enum edit edit = 0; edit < EDIT_COUNT && !is_spent(shrinker); edit++) {
        shrinker->draft->count = choices->count;
        shrinker->draft->stale = choices->stale;
        memcpy(shrinker->draft->slices, choices->slices, choices->count * sizeof *choices->slices);
        if (apply(shrinker->draft, index, edit) && try_draft(shrinker))
            return true;
    }
    return false;
}

/* So that a missed store is shown only if the fault needs it. */
static void drop_stale_accesses(struct shrinker *shrinker)
{
    const struct choices *choices = &shrinker->best->choices;
    for (int bit = -1; bit < 64 && !is_spent(shrinker); bit++) {
        const uint64_t kept = bit < 0 ? 0 : choices->stale & ~((uint64_t)1 << bit);
        if (kept == choices->stale)
            continue;
        *shrinker->draft = *choices;
        shrinker->draft->stale = kept;
        try_draft(shrinker);
    }
}

bool shrink_schedule(struct plan plan, struct record *best)
{
    if (best->thread_count < 2 || best->fault.kind == FINDING_LIMIT ||
        cost_of(best) > 2 * (uint64_t)MAX_SHRINK_STEPS)
        return false;
    struct shrinker shrinker = {.work = {.plan = plan, .schedules = 1}, .best = best};
    shrinker.work.plan.choices = shrinker.draft = resize_array(NULL, 1, sizeof *shrinker.draft);

    drop_stale_accesses(&shrinker);

    /* Often only the start of a schedule matters, or none of it. */
    *shrinker.draft = best->choices;
    const uint32_t length = best->choices.count;
    for (uint32_t kept = 0; kept < length && !is_spent(&shrinker); kept = 2 * kept + 1) {
        shrinker.draft->count = kept;
        if (try_draft(&shrinker))
            break;
    }
    for (bool changed = !best->choices.truncated; changed && !is_spent(&shrinker);) {
        changed = false;
        for (uint32_t index = 0; index < best->choices.count && !is_spent(&shrinker);) {
            if (try_edits(&shrinker, index))
                changed = true;
            else
                index++;
        }
    }
    free(shrinker.draft);
    return shrinker.improved;
}
