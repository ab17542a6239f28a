/* Grades the reference and the skeleton. */
#include "controls.h"

#include "grader/store/runs.h"
#include "lib/interrupts.h"
#include "workspace.h"

enum {
    MAX_SKELETON_PERCENT = 40
};

static const json_t *first_failure(const json_t *run)
{
    EACH_TEST (test, run)
        if (json_text_is(test, "outcome", "failed") && json_get_number(test, "points") > 0)
            return test;
    return NULL;
}

/* A course may keep only the tasks of which the skeleton passes most, so its points lift the bound.
 */
static bool holds(const struct plan *plan, const struct suite_result *result, enum suite suite,
                  bool is_reference, struct text *why)
{
    const char *who = is_reference ? "reference" : "skeleton";
    const char *where = suite == SUITE_HIDDEN ? " in the hidden tests" : "";
    if (!result->outcome) {
        text_printf(why, NO_RESULT ": the %s's run ended early%s\n%s", who, where,
                    text_string(&result->log));
        return false;
    }
    if (run_add_not_run(why, result->outcome))
        return false;

    const long score = run_score(result->outcome);
    const long total = run_total(result->outcome);
    AUTO_FREE char *points = kit_points(plan->kit, plan->lab);
    const long max =
        suite == SUITE_HIDDEN || points ? total - 1 : total * MAX_SKELETON_PERCENT / 100;
    const json_t *failure = is_reference ? first_failure(result->outcome) : NULL;
    if (failure && score == total)
        text_printf(why, NO_RESULT ": the reference fails a shipped test on the hidden seed");
    else if (failure || (!is_reference && score > max))
        text_printf(why, NO_RESULT ": the %s scores %ld%s, but should score %s%ld", who, score,
                    where, is_reference ? "" : "at most ", is_reference ? total : max);
    if (failure)
        text_printf(why, "\nIt fails %s: %s", json_get_text(failure, "name"),
                    json_get_text(failure, "cause"));
    return why->length == 0;
}

/* The runner retries each step by itself, but not its own death or that of make. */
static struct suite_result run_to_end(struct workspace *workspace, const json_t *shipped)
{
    struct suite_result result = workspace_test(workspace, shipped);
    if (result.outcome || interrupted())
        return result;
    suite_result_free(&result);
    return workspace_test(workspace, shipped);
}

static bool try_control(struct batch *batch, bool is_reference, struct text *why)
{
    struct workspace workspace = workspace_for_control(batch, is_reference ? "solutions" : "labs");
    struct suite_result shipped = run_to_end(&workspace, NULL);
    if (is_reference) {
        names_free(&batch->unseeded);
        batch->unseeded = run_unseeded(shipped.outcome);
    }
    if (holds(batch->plan, &shipped, SUITE_SHIPPED, is_reference, why) &&
        batch->plan->digests[SUITE_HIDDEN]) {
        struct suite_result hidden = run_to_end(&workspace, shipped.outcome);
        holds(batch->plan, &hidden, SUITE_HIDDEN, is_reference, why);
        suite_result_free(&hidden);
    }
    suite_result_free(&shipped);
    workspace_remove(&workspace);
    return why->length == 0;
}

bool controls_hold(struct batch *batch, struct text *why)
{
    return try_control(batch, true, why) && try_control(batch, false, why);
}
