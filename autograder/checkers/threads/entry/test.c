/* The threads checker as a lab's tests meet it. */
#include "checkers/core/harness/harness.h"
#include "checkers/threads/model/fault.h"
#include "checkers/threads/search/search.h"
#include "generator.h"
#include "lib/channel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
}

/* The last line says which CHECK it was. */
static void fail_schedule(const char *text)
{
    uint64_t signature = 0;
    for (const char *at = strrchr(text, '\n'); at && *at; at++)
        signature = generator_mix(signature + (unsigned char)*at);
    fault_say("%s\n", text);
    fault_end(FAULT_CHECK, signature);
}

static uint64_t schedule_seed(void)
{
    return model.plan.seed;
}

void checker_run(void (*body)(void))
{
    harness_hooks = (struct harness_hooks){note_trying, fail_schedule, schedule_seed};
    struct search search = {.plan = {.body = body, .step_limit = STEP_LIMIT, .seed = 1},
                            .schedules = USUAL_SCHEDULES,
                            .step_budget = STEP_BUDGET};
    search.replays = harness_given_seed(&search.plan.seed);
    const struct search_outcome finding = search_run(&search);

    if (harness_is_alone()) {
        fprintf(stderr, "%s%" PRIu64 " schedules tried.\n", text_string(&finding.text),
                finding.tried);
        search_debug(&search, &finding);
    }
    if (finding.result == SEARCH_CLEAN)
        return;
    if (finding.result == SEARCH_BROKEN) {
        channel_report(FINDING_NOT_RUN, text_string(&finding.text));
        _exit(2);
    }
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, finding.record->seed);
    channel_send(RECORD_SEED, seed);
    channel_send(RECORD_TRYING, finding.record->trying);
    harness_fail(text_string(&finding.text));
}
