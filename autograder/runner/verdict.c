/* Turns what was seen of a test into its outcome, and the words that explain it. */
#include "verdict.h"

#include "builds.h"
#include "lib/crashes.h"
#include "shortages.h"
#include "stacks.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static void add_exit(struct text *cause, int wait_status)
{
    if (WIFSIGNALED(wait_status))
        crashes_explain(cause, WTERMSIG(wait_status));
    else
        text_printf(cause,
                    "The program ended, with exit status %d, before the test did.\n"
                    "Your functions must return to their caller, not call exit or pthread_exit.\n",
                    WEXITSTATUS(wait_status));
}

static void add_ending(struct text *cause, const struct observation *seen, long timeout)
{
    switch (seen->ending) {
    case ENDED_DEADLOCK:
        text_add(cause, "Deadlock. Every thread is asleep, so none is left to wake another.\n");
        break;
    case ENDED_TIMEOUT:
        text_printf(cause,
                    "Still running after %ld s, so it was stopped. Is there an endless loop?\n"
                    "(If it is only slow, allow it longer: make test TIMEOUT=%ld)\n",
                    timeout, 6 * timeout);
        break;
    case ENDED_OUTPUT:
        text_printf(cause, "Stopped after printing %d MiB. Is there a print in an endless loop?\n",
                    MAX_OUTPUT_MIB);
        break;
    case ENDED_MEMORY:
        text_printf(cause, "Stopped for using over %d MiB of memory.\n", MAX_MEMORY_MIB);
        break;
    case ENDED_THREADS:
        text_printf(cause, "Stopped for having over %d threads or processes.\n", MAX_THREADS);
        break;
    default:
        add_exit(cause, seen->wait_status);
    }
}

/* Adds why, if the test was cut short by something other than the code under test. */
static void add_interruption(struct text *cause, const struct options *options,
                             const struct test *test, const struct observation *seen,
                             bool is_repeat)
{
    const bool was_killed =
        seen->ending == ENDED_BY_ITSELF && crashes_was_killed(seen->wait_status);
    /* A program whose static variables do not fit crashes as it is loaded. */
    const bool is_too_large =
        WIFSIGNALED(seen->wait_status) && WTERMSIG(seen->wait_status) == SIGSEGV;
    const bool has_verdict = seen->failed.text.length > 0;
    if (seen->ending == ENDED_UNSTARTED) {
        text_printf(cause, "This machine would not start the test: %s.\n", strerror(seen->error));
    } else if (seen->not_run.length > 0) {
        text_add_lines(cause, "", seen->not_run.bytes, SIZE_MAX);
    } else if (seen->memory_ran_out && (!is_repeat || was_killed || seen->in_doubt)) {
        text_printf(cause,
                    "This machine ran out of memory, and its kernel killed a process. A test may "
                    "use %d MiB.\nClose other programs, try JOBS=1, or give the machine more.\n",
                    MAX_MEMORY_MIB);
    } else if (was_killed && !has_verdict && !(is_repeat && builds_sends_signals(options, test))) {
        text_printf(
            cause,
            "Something else on this machine ended the test (%s). Look for a limit on memory "
            "or\nprocessor time, as `ulimit -a` shows, and try again.\n",
            strsignal(WTERMSIG(seen->wait_status)));
    } else if (seen->ending == ENDED_STARVED) {
        text_add(cause, "This machine is too busy to finish the test. Try again later.\n");
    } else if (!seen->started && !has_verdict && seen->ending != ENDED_BY_ITSELF) {
        text_printf(cause,
                    "The tools of the %s checker were still starting after %ld s, so your code did "
                    "not run.\n`make doctor` tries them. If they are only slow: make test "
                    "TIMEOUT=%ld\n",
                    test->checker, options->timeout, 6 * options->timeout);
    } else if (!seen->started && !has_verdict && !(is_repeat && is_too_large)) {
        text_add(cause, "The test ended before any of your code had run. Try: make clean doctor\n");
    } else if (seen->in_doubt && !is_repeat) {
        text_add(cause, "The test failed in a way that the machine too can cause.\n");
    }
}

/* Adds why, if the test may have failed because it was refused something that it is allowed. */
static void add_shortage(struct text *cause, const struct observation *seen,
                         const struct outcome *outcome, bool is_repeat)
{
    char *words =
        text_format("%s%s%s%s", text_string(&seen->errors), text_string(&seen->failed.text),
                    text_string(&outcome->output), text_string(cause));
    const struct shortage *shortage = shortage_quoted_in(words);
    free(words);
    if (!shortage || (cause->length == 0 && is_repeat && shortage->is_over()))
        return;
    if (cause->length == 0)
        text_printf(cause, "This machine refused the test something that it needs: %s.\n",
                    strerror(shortage->error));
    text_printf(cause, "%s\n", shortage->remedy);
}

static bool went_over_limit(const struct observation *seen)
{
    return seen->ending == ENDED_OUTPUT || seen->ending == ENDED_MEMORY ||
           seen->ending == ENDED_THREADS;
}

static enum finding_kind kind_of_ending(const struct observation *seen)
{
    return seen->ending == ENDED_DEADLOCK    ? FINDING_DEADLOCK
           : seen->ending == ENDED_TIMEOUT   ? FINDING_NO_PROGRESS
           : seen->ending != ENDED_BY_ITSELF ? FINDING_LIMIT
           : WIFSIGNALED(seen->wait_status)  ? FINDING_CRASH
                                             : FINDING_EXIT;
}

static void find_failure(struct finding *cause, const struct options *options,
                         const struct test *test, const struct observation *seen)
{
    const bool was_reported = seen->failed.text.length > 0;
    cause->kind = was_reported ? seen->failed.kind : kind_of_ending(seen);
    names_add_all(&cause->sites, seen->failed.sites.items);
    if (was_reported)
        text_add_lines(&cause->text, "", seen->failed.text.bytes, SIZE_MAX);
    else
        add_ending(&cause->text, seen, options->timeout);
    char *program = options_program(options, test);
    const bool placed = stacks_describe(cause, program, seen->stacks, seen->stack_count);
    if (!placed && !was_reported && WIFSIGNALED(seen->wait_status))
        text_add(&cause->text, "No line of yours could be named; `make debug` may show more.\n");
    if (!was_reported || cause->kind == FINDING_CHECK)
        text_add_lines(&cause->text, "", text_string(&seen->notes), SIZE_MAX);
    free(program);
}

struct outcome verdict_reach(const struct options *options, const struct test *test,
                             const struct observation *seen, bool is_repeat)
{
    struct outcome outcome = {.status = STATUS_PASSED, .seed = seen->seed, .seeded = seen->seeded};
    capture_write(&seen->output, &outcome.output);
    if (seen->passed && seen->ending == ENDED_BY_ITSELF && seen->wait_status == 0 &&
        seen->failed.text.length == 0 && seen->not_run.length == 0)
        return outcome;

    if (!went_over_limit(seen)) {
        add_interruption(&outcome.cause.text, options, test, seen, is_repeat);
        add_shortage(&outcome.cause.text, seen, &outcome, is_repeat);
    }
    outcome.status = outcome.cause.text.length > 0 ? STATUS_NOT_RUN : STATUS_FAILED;
    outcome.cause.kind = FINDING_NOT_RUN;
    if (outcome.status == STATUS_FAILED) {
        find_failure(&outcome.cause, options, test, seen);
        outcome.timed_out = seen->ending == ENDED_TIMEOUT;
        outcome.hung = outcome.timed_out || seen->ending == ENDED_DEADLOCK;
        text_add_printable(&outcome.trying, text_string(&seen->trying), seen->trying.length);
    }
    return outcome;
}
