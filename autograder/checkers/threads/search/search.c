/* Tries schedule after schedule until one fails.
 *
 * A worker runs many schedules, resetting the program's memory between them. It cannot reset the C
 * library, so a fault counts only once a fresh process has shown it too. If that does not, each
 * schedule gets a process of its own from then on. */
#include "search.h"

#include "explain.h"
#include "shrink.h"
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

static void keep(struct search_outcome *finding, struct record *kept, const struct record *record)
{
    *kept = *record;
    finding->result = record->fault == FAULT_BEYOND ? SEARCH_BEYOND : SEARCH_FAULT;
}

static void explore(const struct search *search, struct search_outcome *finding,
                    struct record *kept)
{
    uint64_t wanted = search->replays ? 1 : search->schedules;
    uint64_t steps = 0;
    bool apart = false;
    bool confirming = false;
    while (finding->tried < wanted && (steps < search->step_budget || confirming)) {
        /* The first runs alone too, since it says how many are wanted. */
        const bool alone = apart || finding->tried == 0;
        struct work work = {
            .plan = search->plan,
            .schedules = alone ? 1 : smaller(wanted - finding->tried, SCHEDULES_IN_A_WORKER),
            .step_budget = search->step_budget - smaller(steps, search->step_budget)};
        work.plan.seed += finding->tried;
        const struct work_done *done = worker_run(&work);
        if (!done) {
            finding->result = SEARCH_BROKEN;
            return;
        }
        const struct record *record = &done->record;
        if (finding->tried == 0 && !search->replays && !search->plan.is_program)
            wanted = record->wanted_schedules > 0 ? (uint64_t)record->wanted_schedules
                     : record->thread_count == 1  ? SINGLE_THREAD_RUNS
                                                  : wanted;
        steps += done->steps;
        confirming = record->fault != FAULT_NONE && done->schedules > 1;
        apart |= confirming;
        finding->tried += done->schedules - confirming;
        if (record->fault == FAULT_NONE || confirming)
            continue;

        /* A program that outruns the model in one schedule may still show a fault in another. */
        if (record->fault != FAULT_BEYOND || finding->result == SEARCH_CLEAN)
            keep(finding, kept, record);
        if (record->fault != FAULT_BEYOND || !search->plan.is_program || record->script.count == 0)
            return;
    }
}

struct search_outcome search_run(const struct search *search)
{
    struct record *record = resize_array(NULL, 1, sizeof *record);
    struct search_outcome finding = {.result = SEARCH_CLEAN, .record = record};
    explore(search, &finding, record);
    if (finding.result == SEARCH_BROKEN) {
        text_add(&finding.text,
                 "The threads checker could not start a process, or reserve its 3 GiB "
                 "of addresses.\nRaise the limits that `ulimit -u` and `ulimit -v` show.\n");
        return finding;
    }

    struct work shown = {.plan = search->plan, .schedules = 1, .shows_output = true};
    if (finding.result != SEARCH_CLEAN) {
        shown.plan.seed = record->seed;
        finding.shrunk = shrink_schedule(shown.plan, record);
        shown.plan.script = finding.shrunk ? &record->script : NULL;
        explain_fault(&finding.text, record, search->plan.is_program);
    }
    if (finding.result != SEARCH_BEYOND)
        worker_run(&shown);
    return finding;
}

void search_debug(const struct search *search, const struct search_outcome *finding)
{
    struct plan plan = search->plan;
    plan.stop_at_fault = true;
    if (finding->result != SEARCH_CLEAN) {
        plan.seed = finding->record->seed;
        plan.script = finding->shrunk ? &finding->record->script : NULL;
    }
    model_prepare(resize_array(NULL, 1, sizeof(struct record)), true);
    model_run(&plan);
}
