/* Turns what was seen of a test into its outcome, and the words that explain it. */
#include "verdict.h"

#include "stacks.h"
#include "support/crashes.h"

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
                    MOST_OUTPUT_MIB);
        break;
    case ENDED_MEMORY:
        text_printf(cause, "Stopped for using over %d MiB of memory.\n", MOST_MEMORY_MIB);
        break;
    case ENDED_THREADS:
        text_printf(cause, "Stopped for having over %d threads or processes.\n", MOST_THREADS);
        break;
    default:
        add_exit(cause, seen->wait_status);
    }
}

struct outcome verdict_reach(const struct setup *setup, const struct test *test,
                             const struct observation *seen)
{
    struct outcome outcome = {.status = STATUS_FAILED, .seed = seen->seed};
    struct text cause = {0};
    capture_write(&seen->output, &outcome.output);

    if (seen->ending == ENDED_UNSTARTED) {
        outcome.status = STATUS_NOT_RUN;
        text_printf(&cause, "This machine would not start %s: %s.\n", test->program,
                    strerror(seen->error));
    } else if (seen->not_run.length > 0) {
        outcome.status = STATUS_NOT_RUN;
        text_add(&cause, seen->not_run.bytes);
    } else if (seen->failed.length > 0) {
        text_add_lines(&cause, "", seen->failed.bytes, SIZE_MAX);
    } else if (seen->passed && seen->ending == ENDED_BY_ITSELF && seen->wait_status == 0) {
        outcome.status = STATUS_PASSED;
    } else {
        add_ending(&cause, seen, setup->timeout);
        outcome.timed_out = seen->ending == ENDED_TIMEOUT;
    }

    if (outcome.status == STATUS_FAILED) {
        const bool placed = stacks_describe(&cause, test->program, seen->stacks, seen->stack_count);
        if (!placed && seen->failed.length == 0 && WIFSIGNALED(seen->wait_status))
            text_add(&cause, "No line of yours could be named; `make debug` may show more.\n");
        text_add_printable(&outcome.trying, text_string(&seen->trying), seen->trying.length);
    }
    text_add_printable(&outcome.cause, text_string(&cause), cause.length);
    text_free(&cause);
    return outcome;
}
