/* Grades the reference and the skeleton. */
#include "controls.h"

#include "grader/marks/store.h"
#include "runner/catalog.h"
#include "trial.h"

#include <stdlib.h>

enum {
    MOST_FOR_A_SKELETON = 40
};

static void add_first_failure(struct text *why, const json_t *run)
{
    const json_t *tests = json_object_get(run, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        if (member_is(test, "outcome", "failed") && member_number(test, "points") > 0) {
            text_printf(why, "\nIt fails %s: %s", member_text(test, "name"),
                        member_text(test, "cause"));
            return;
        }
    }
}

static bool holds(const struct sandbox *sandbox, const struct plan *plan, enum suite suite,
                  bool is_reference, struct text *why)
{
    char *sources =
        text_format("%s/%s/%s", plan->kit->root, is_reference ? "solutions" : "labs", plan->lab);
    struct trial trial = trial_run(sandbox, plan, suite, sources);
    const char *who = is_reference ? "reference" : "skeleton";
    const char *where = suite == SUITE_HIDDEN ? " in the hidden tests" : "";
    const long score = member_number(trial.outcome, "score");
    const long most = suite == SUITE_HIDDEN ? FULL_MARKS - 1 : MOST_FOR_A_SKELETON;
    if (!trial.outcome) {
        text_printf(why, NO_RESULT ": the %s's run ended early%s\n%s", who, where,
                    text_string(&trial.log));
    } else if (!trial_add_not_run(why, trial.outcome) &&
               (is_reference ? score != FULL_MARKS : score > most)) {
        text_printf(why, NO_RESULT ": the %s scores %ld%s, but should score %s%ld", who, score,
                    where, is_reference ? "" : "at most ", is_reference ? FULL_MARKS : most);
        add_first_failure(why, is_reference ? trial.outcome : NULL);
    }
    trial_free(&trial);
    free(sources);
    return why->length == 0;
}

bool controls_hold(const struct sandbox *sandbox, const struct plan *plan, struct text *why)
{
    for (enum suite suite = SUITE_SHIPPED; suite <= SUITE_HIDDEN; suite++)
        if (plan->digests[suite] &&
            (!holds(sandbox, plan, suite, true, why) || !holds(sandbox, plan, suite, false, why)))
            return false;
    return true;
}
