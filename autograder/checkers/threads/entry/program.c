/* The threads checker on a whole program, whose main the compile driver has renamed. Its options
 * are in LABKIT_SCHEDULES, LABKIT_SEED and LABKIT_REPLAY. Exits 0 if clean, 1 on a fault, 2 if it
 * cannot tell. */
#include "checkers/threads/search/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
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

    const char *schedules = getenv("LABKIT_SCHEDULES");
    const char *seed = getenv("LABKIT_SEED");
    struct search search = {.plan = {run_main, true, STEP_LIMIT, 1, NULL, false},
                            .schedules = schedules ? strtoull(schedules, NULL, 10) : 2000,
                            .replays = seed != NULL};
    search.step_budget = STEP_LIMIT + search.schedules * STEPS_FOR_A_SCHEDULE;
    if (seed)
        search.plan.seed = strtoull(seed, NULL, 10);
    const struct search_outcome finding = search_run(&search);

    struct text report = {0};
    text_add_lines(&report, "", text_string(&finding.text), SIZE_MAX);
    printf("\n%s", text_string(&report));
    text_free(&report);
    if (finding.result == SEARCH_FAULT)
        printf("Replay: labkit check threads --seed %" PRIu64 " %s\n", finding.record->seed,
               getenv("LABKIT_REPLAY"));
    else
        printf("%s in %" PRIu64 " schedule%s.\n",
               finding.result == SEARCH_CLEAN ? "No fault" : "Could not check it in full. No fault",
               finding.tried, finding.tried == 1 ? "" : "s");
    _exit(finding.result == SEARCH_CLEAN ? 0 : finding.result == SEARCH_FAULT ? 1 : 2);
}
