/* Tries schedule after schedule until one fails.
 *
 * A worker runs many schedules, resetting the program's memory between them. It cannot reset the C
 * library, so a fault counts only once a fresh process has shown it too. If that does not, each
 * schedule gets a process of its own from then on. */
#include "search.h"

#include "shrink.h"
#include "timeline.h"
#include "worker.h"

#include <stdlib.h>

/* A test with one thread has one schedule, and runs again only for its seeded inputs. */
enum {
    SCHEDULES_IN_A_WORKER = 500,
    SINGLE_THREAD_RUNS = 20
};

static uint64_t smaller(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

/* Keeps the schedule to report, if there is one. False if the machine would not run one. */
static bool explore(const struct search *search, struct search_outcome *outcome,
                    struct record *kept)
{
    uint64_t wanted = search->replays ? 1 : search->schedules;
    uint64_t steps = 0;
    bool apart = false;
    bool confirming = false;
    while (outcome->tried < wanted && (steps < search->step_budget || confirming)) {
        /* The first runs alone too, since it says how many are wanted. */
        const bool alone = apart || outcome->tried == 0;
        struct work work = {
            .plan = search->plan,
            .schedules = alone ? 1 : smaller(wanted - outcome->tried, SCHEDULES_IN_A_WORKER),
            .step_budget = search->step_budget - smaller(steps, search->step_budget)};
        work.plan.seed += outcome->tried;
        const struct work_done *done = worker_run(&work);
        if (!done)
            return false;
        const struct record *record = &done->record;
        if (outcome->tried == 0 && !search->replays && !search->plan.is_program)
            wanted = record->wanted_schedules > 0 ? (uint64_t)record->wanted_schedules
                     : record->thread_count == 1  ? SINGLE_THREAD_RUNS
                                                  : wanted;
        steps += done->steps;
        confirming = record->fault.kind != FINDING_NONE && done->schedules > 1;
        apart |= confirming;
        outcome->tried += done->schedules - confirming;
        if (record->fault.kind == FINDING_NONE || confirming)
            continue;

        /* A program that outruns the model in one schedule may still show a fault in another. */
        if (record->fault.kind != FINDING_LIMIT || kept->fault.kind == FINDING_NONE)
            *kept = *record;
        if (record->fault.kind != FINDING_LIMIT || !search->plan.is_program ||
            record->script.count == 0)
            break;
    }
    return true;
}

static struct finding explain(const struct record *record, bool is_program)
{
    struct finding finding = marks_resolve((struct subject){.is_program = is_program},
                                           record->fault.kind, record->fault.text);
    text_add(&finding.text, text_ends_with(text_string(&finding.text), "\n") ? "" : "\n");
    if (finding.kind != FINDING_LIMIT || !is_program)
        timeline_write(&finding.text, record, is_program);
    return finding;
}

struct search_outcome search_run(const struct search *search)
{
    struct record *record = resize_array(NULL, 1, sizeof *record);
    record->fault.kind = FINDING_NONE;
    struct search_outcome outcome = {.record = record};
    if (!explore(search, &outcome, record)) {
        outcome.finding.kind = FINDING_NOT_RUN;
        text_add(&outcome.finding.text,
                 "The threads checker could not start a process, or reserve its 3 GiB "
                 "of addresses.\nRaise the limits that `ulimit -u` and `ulimit -v` show.\n");
        return outcome;
    }

    struct work shown = {.plan = search->plan, .schedules = 1, .shows_output = true};
    if (record->fault.kind != FINDING_NONE) {
        shown.plan.seed = record->seed;
        outcome.shrunk = shrink_schedule(shown.plan, record);
        shown.plan.script = outcome.shrunk ? &record->script : NULL;
        outcome.finding = explain(record, search->plan.is_program);
    }
    if (record->fault.kind != FINDING_LIMIT)
        worker_run(&shown);
    return outcome;
}

void search_debug(const struct search *search, const struct search_outcome *outcome)
{
    struct plan plan = search->plan;
    plan.stop_at_fault = true;
    if (outcome->record->fault.kind != FINDING_NONE) {
        plan.seed = outcome->record->seed;
        plan.script = outcome->shrunk ? &outcome->record->script : NULL;
    }
    model_prepare(resize_array(NULL, 1, sizeof(struct record)), true);
    model_run(&plan);
}
