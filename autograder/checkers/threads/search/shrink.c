/* Looks for a schedule with fewer switches that fails in the same way. It edits the script one turn
 * at a time, and keeps what each edited run really did if that is shorter. The budgets are counts,
 * so the result is the same on every machine. */
#include "shrink.h"

#include "lib/text.h"
#include "worker.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TRIALS = 200,
    STEP_BUDGET = 400000
};

enum edit {
    EDIT_PULL,
    EDIT_DELAY,
    EDIT_DROP,
    EDIT_COUNT
};

struct shrinker {
    struct work work;
    struct script *draft;
    struct record *best;
    uint64_t trials;
    uint64_t steps;
    bool improved;
};

static void remove_turn(struct script *script, uint32_t index)
{
    script->count--;
    memmove(&script->turns[index], &script->turns[index + 1],
            (script->count - index) * sizeof *script->turns);
}

/* Joins a turn with its thread's next one, at the earlier or the later place, or drops it. */
static bool apply(struct script *script, uint32_t index, enum edit edit)
{
    struct turn *turns = script->turns;
    uint32_t next = index + 1;
    while (next < script->count && turns[next].thread != turns[index].thread)
        next++;
    const bool joins = next < script->count && turns[index].steps > 0 && turns[next].steps > 0;
    if (joins == (edit == EDIT_DROP))
        return false;
    if (joins)
        turns[index].steps = turns[next].steps += turns[index].steps;
    remove_turn(script, edit == EDIT_PULL ? next : index);
    return true;
}

static bool is_spent(const struct shrinker *shrinker)
{
    return shrinker->trials >= MAX_TRIALS || shrinker->steps >= STEP_BUDGET;
}

static bool try_draft(struct shrinker *shrinker)
{
    const struct work_done *done = worker_run(&shrinker->work);
    shrinker->trials++;
    if (!done)
        return false;
    shrinker->steps += done->record.steps;
    const struct record *run = &done->record;
    struct record *best = shrinker->best;
    const bool shorter = run->script.count < best->script.count ||
                         (run->script.count == best->script.count && run->steps < best->steps);
    if (run->fault.kind != best->fault.kind || run->fault.signature != best->fault.signature ||
        run->script.cut_short || !shorter)
        return false;
    *best = *run;
    shrinker->improved = true;
    return true;
}

static bool try_edits(struct shrinker *shrinker, uint32_t index)
{
    const struct script *script = &shrinker->best->script;
    for (enum edit edit = 0; edit < EDIT_COUNT && !is_spent(shrinker); edit++) {
        shrinker->draft->count = script->count;
        memcpy(shrinker->draft->turns, script->turns, script->count * sizeof *script->turns);
        if (apply(shrinker->draft, index, edit) && try_draft(shrinker))
            return true;
    }
    return false;
}

bool shrink_schedule(struct plan plan, struct record *best)
{
    if (best->thread_count < 2 || best->fault.kind == FINDING_LIMIT)
        return false;
    struct shrinker shrinker = {.work = {.plan = plan, .schedules = 1}, .best = best};
    shrinker.work.plan.script = shrinker.draft = resize_array(NULL, 1, sizeof *shrinker.draft);

    /* Often only the start of a schedule matters, or none of it. */
    *shrinker.draft = best->script;
    const uint32_t length = best->script.count;
    for (uint32_t kept = 0; kept < length && !is_spent(&shrinker); kept = 2 * kept + 1) {
        shrinker.draft->count = kept;
        if (try_draft(&shrinker))
            break;
    }
    for (bool changed = !best->script.cut_short; changed && !is_spent(&shrinker);) {
        changed = false;
        for (uint32_t index = 0; index < best->script.count && !is_spent(&shrinker);) {
            if (try_edits(&shrinker, index))
                changed = true;
            else
                index++;
        }
    }
    free(shrinker.draft);
    return shrinker.improved;
}
