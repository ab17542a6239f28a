/* Grades the reference and the skeleton. */
#include "controls.h"

#include "grader/base/interrupts.h"
#include "grader/store/runs.h"
#include "lib/limits.h"
#include "trial.h"

#include <stdlib.h>

enum {
    MAX_SKELETON_SCORE = 40
};

static const json_t *first_failure(const json_t *run)
{
    EACH_TEST (test, run)
        if (member_is(test, "outcome", "failed") && member_number(test, "points") > 0)
            return test;
    return NULL;
}

static bool holds(const struct trial *trial, enum suite suite, bool is_reference, struct text *why)
{
    const char *who = is_reference ? "reference" : "skeleton";
    const char *where = suite == SUITE_HIDDEN ? " in the hidden tests" : "";
    if (!trial->outcome) {
        text_printf(why, NO_RESULT ": the %s's run ended early%s\n%s", who, where,
                    text_string(&trial->log));
        return false;
    }
    if (run_add_not_run(why, trial->outcome))
        return false;

    const long score = run_score(trial->outcome);
    const long most = suite == SUITE_HIDDEN ? FULL_MARKS - 1 : MAX_SKELETON_SCORE;
    const json_t *failure = is_reference ? first_failure(trial->outcome) : NULL;
    if (failure && score == FULL_MARKS)
        text_printf(why, NO_RESULT ": the reference fails a shipped test on the hidden seed");
    else if (failure || (!is_reference && score > most))
        text_printf(why, NO_RESULT ": the %s scores %ld%s, but should score %s%ld", who, score,
                    where, is_reference ? "" : "at most ", is_reference ? FULL_MARKS : most);
    if (failure)
        text_printf(why, "\nIt fails %s: %s", member_text(failure, "name"),
                    member_text(failure, "cause"));
    return why->length == 0;
}

/* The runner retries each step by itself, but not its own death or that of make. */
static struct trial run_to_end(struct workspace *workspace, const json_t *shipped)
{
    struct trial trial = trial_run(workspace, shipped);
    if (trial.outcome || interrupted())
        return trial;
    trial_free(&trial);
    return trial_run(workspace, shipped);
}

static bool try_control(struct batch *batch, bool is_reference, struct text *why)
{
    struct workspace workspace = workspace_for_control(batch, is_reference ? "solutions" : "labs");
    struct trial shipped = run_to_end(&workspace, NULL);
    if (is_reference) {
        names_free(&batch->unseeded);
        batch->unseeded = run_unseeded(shipped.outcome);
    }
    if (holds(&shipped, SUITE_SHIPPED, is_reference, why) && batch->plan->digests[SUITE_HIDDEN]) {
        struct trial hidden = run_to_end(&workspace, shipped.outcome);
        holds(&hidden, SUITE_HIDDEN, is_reference, why);
        trial_free(&hidden);
    }
    trial_free(&shipped);
    workspace_remove(&workspace);
    return why->length == 0;
}

bool controls_hold(struct batch *batch, struct text *why)
{
    return try_control(batch, true, why) && try_control(batch, false, why);
}
