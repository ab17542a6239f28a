/* The threads checker as a lab's tests meet it. */
#include "checkers/core/blocks.h"
#include "checkers/core/harness/harness.h"
#include "checkers/core/leaks.h"
#include "checkers/threads/drawing/cases.h"
#include "checkers/threads/model/model.h"
#include "checkers/threads/search/search.h"
#include "checkers/threads/search/worker.h"
#include "lib/channel.h"
#include "lib/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    USUAL_SCHEDULES = 2000,
    STEP_LIMIT = 400000,
    STEP_BUDGET = 3000000
};

static void note_trying(const char *text)
{
    for (uint32_t i = 0; i < model.thread_count; i++)
        model.record->irrelevant[i] = model.threads[i].joined;
    *(char *)mempcpy(model.record->trying, text, strnlen(text, MAX_TRYING_LENGTH - 1)) = '\0';
    if (trace_wanted)
        cases_note_trying(text);
}

static void fail_schedule(const char *text, uint64_t check)
{
    fault_raise_check("", text, check);
}

static uint64_t schedule_seed(void)
{
    return model.plan.seed;
}

/* A detached thread may yet free what looks like a leak. */
static void let_threads_finish(size_t since)
{
    (void)since;
    if (model.self->id == 0 && model.thread_count > 1 && blocks_first_leak())
        actors_settle();
}

void checker_run(void (*body)(void))
{
    harness_hooks =
        (struct harness_hooks){note_trying, fail_schedule, schedule_seed, model_finish, NULL};
    leaks_check_first = let_threads_finish;
    struct search search = {.plan = {.body = body, .step_limit = STEP_LIMIT, .seed = 1},
                            .schedules = USUAL_SCHEDULES,
                            .step_budget = STEP_BUDGET};
    search.replays = harness_given_seed(&search.plan.seed);
    const struct search_outcome outcome = search_run(&search);

    if (harness_is_alone()) {
        fprintf(stderr, "%s%" PRIu64 " schedules tried.\n", text_string(&outcome.finding.text),
                outcome.tried);
        worker_debug(outcome.plan);
    }
    if (outcome.finding.kind == FINDING_NONE)
        return;
    if (outcome.finding.kind == FINDING_NOT_RUN) {
        channel_send_finding(&outcome.finding);
        _exit(2);
    }
    channel_send_seed(outcome.record->seed);
    channel_send(RECORD_TRYING, outcome.record->trying);
    harness_fail(&outcome.finding);
}
