/* The runs of a whole program, and the words of its verdict. */
#include "whole_program.h"

#include "checkers/core/program.h"
#include "checkers/threads/search/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

int checked_main(int argc, char **argv, char **environment);
void *wrapped_calloc(size_t count, size_t size);
char *wrapped_strdup(const char *string);
_Noreturn void wrapped_exit(int status);

static const struct program_check *program_check;
static int program_argc;
static char **program_argv;
static off_t input_start;
static bool has_input;

static void run_main(void)
{
    if (has_input) {
        clearerr(stdin);
        fseeko(stdin, input_start, SEEK_SET);
    }
    /* A program may write to its arguments. */
    char **argv = wrapped_calloc((size_t)program_argc + 1, sizeof *argv);
    for (int i = 0; i < program_argc; i++)
        argv[i] = wrapped_strdup(program_argv[i]);
    if (program_check->prepare)
        program_check->prepare();
    wrapped_exit(program_exit_status(checked_main(program_argc, argv, environ)));
}

static void find_input(void)
{
    input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    has_input = input_start >= 0 && pread(STDIN_FILENO, &(char){0}, 1, input_start) > 0;
}

static void add_coverage(struct text *text, const struct search *search,
                         const struct search_outcome *outcome)
{
    const struct coverage *coverage = &outcome->coverage;
    if (coverage->cut_count > 0 && outcome->finding.kind == FINDING_NONE) {
        text_printf(
            text,
            "The program had not ended after %" PRIu64
            " steps. If it should end, allow more with %s,\n"
            "or give it less to do. %s in the first %" PRIu64 " steps of %" PRIu64 " schedule%s.\n",
            coverage->most_cut_steps, program_spelling(SETTING_SECONDS), program_check->clean,
            coverage->fewest_cut_steps, outcome->tried, text_plural(outcome->tried));
        return;
    }
    if (coverage->is_out_of_time && outcome->finding.kind == FINDING_NONE)
        text_printf(text, "The time was up before all %" PRIu64 " schedules; %s allows more.\n",
                    search->schedules, program_spelling(SETTING_SECONDS));
    text_printf(text, "%s in %" PRIu64 " schedule%s.\n", program_check->clean, outcome->tried,
                text_plural(outcome->tried));
}

/* Most often it has printed its usage, or found no input. */
static _Noreturn void end_without_threads(struct finding finding, bool was_cut)
{
    finding.kind = FINDING_LIMIT;
    if (was_cut)
        text_printf(&finding.text,
                    "The program had started no thread when it was stopped. Allow more with %s,\n"
                    "or give it less to do.\n",
                    program_spelling(SETTING_SECONDS));
    else
        text_printf(&finding.text,
                    "The program started no thread. If it needs arguments, give them %s,\n"
                    "and if it needs input, give that with <.\n",
                    program_spelling(SETTING_ARGUMENTS));
    program_end(&finding, "");
}

void whole_program_check(const struct program_check *check, int argc, char **argv)
{
    program_check = check;
    program_argc = argc;
    program_argv = argv;
    setvbuf(stdout, NULL, _IONBF, 0);
    find_input();
    program_start();

    struct search search = {.plan = {.body = run_main, .is_program = true, .seed = 1},
                            .schedules = check->schedules,
                            .step_budget = UINT64_MAX};
    program_option("LABKIT_SCHEDULES", &search.schedules);
    search.replays = program_option("LABKIT_SEED", &search.plan.seed);
    const struct search_outcome outcome = search_run(&search);
    const enum finding_kind kind = outcome.finding.kind;
    const bool is_refused =
        kind == FINDING_NOT_RUN || (kind == FINDING_LIMIT && !record_ran_out(outcome.record));
    if (!outcome.coverage.started_thread && !is_refused)
        end_without_threads(outcome.finding, outcome.coverage.cut_count > 0);

    struct text closing = {0};
    if (kind == FINDING_NONE)
        finding_render(&closing, &outcome.warning, "");
    if (program_is_at_fault(&outcome.finding))
        text_printf(&closing, "Replay: %s\n", program_replay(outcome.record->seed));
    else if (kind == FINDING_NONE || outcome.tried > 1)
        add_coverage(&closing, &search, &outcome);
    program_end(&outcome.finding, text_string(&closing));
}
