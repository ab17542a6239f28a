/* The threads checker on a whole program, whose main the compile driver has renamed. Its options
 * are in LABKIT_SCHEDULES, LABKIT_SEED and LABKIT_REPLAY. */
#include "checkers/core/program.h"
#include "checkers/threads/search/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    USUAL_SCHEDULES = 2000,
    STEP_LIMIT = 20000000,
    STEPS_FOR_A_SCHEDULE = 50000
};

int checked_main(int argc, char **argv, char **environment);
void *wrapped_calloc(size_t count, size_t size);
char *wrapped_strdup(const char *string);
_Noreturn void wrapped_exit(int status);

static int program_argc;
static char **program_argv;

static void run_main(void)
{
    /* A program may write to its arguments. */
    char **argv = wrapped_calloc((size_t)program_argc + 1, sizeof *argv);
    for (int i = 0; i < program_argc; i++)
        argv[i] = wrapped_strdup(program_argv[i]);
    wrapped_exit(checked_main(program_argc, argv, environ));
}

int main(int argc, char **argv)
{
    program_argc = argc;
    program_argv = argv;
    setvbuf(stdout, NULL, _IONBF, 0);

    struct search search = {.plan = {run_main, true, STEP_LIMIT, 1, NULL, false},
                            .schedules = USUAL_SCHEDULES};
    program_option("LABKIT_SCHEDULES", &search.schedules);
    search.replays = program_option("LABKIT_SEED", &search.plan.seed);
    search.step_budget = STEP_LIMIT + search.schedules * STEPS_FOR_A_SCHEDULE;
    const struct search_outcome outcome = search_run(&search);
    const char *closing = "";
    if (program_is_at_fault(&outcome.finding))
        closing = text_format("Replay: labkit check threads --seed %" PRIu64 " %s\n",
                              outcome.record->seed, program_replay());
    else if (outcome.finding.kind == FINDING_NONE || outcome.tried > 1)
        closing = text_format("No fault in %" PRIu64 " schedule%s.\n", outcome.tried,
                              outcome.tried == 1 ? "" : "s");
    program_end(&outcome.finding, closing);
}
