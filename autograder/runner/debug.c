/* Starts gdb, with the commands of checkers/core/debug/frames.gdb. */
#include "debug.h"

#include "launch.h"

#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SECONDS_BEFORE_INTERRUPT = 3
};

static void add_gdb_command(struct names *command, const char *words)
{
    names_add(command, "-ex");
    names_add(command, "%s", words);
}

/* Only the first run of a test that hangs is interrupted, since a student may step through others.
 */
static void add_first_run(struct names *command, const struct outcome *outcome)
{
    if (outcome->hung) {
        char *alarm = text_format("set environment LABKIT_ALARM %ld",
                                  SECONDS_BEFORE_INTERRUPT +
                                      (outcome->timed_out ? 0 : (long)outcome->seconds));
        add_gdb_command(command, alarm);
        add_gdb_command(command, "handle SIGALRM stop nopass");
        free(alarm);
    }
    add_gdb_command(command, "run");
    add_gdb_command(command, "unset environment LABKIT_ALARM");
    if (outcome->cause.sites.count > 0) {
        char *again = text_format("labkit-run-to %s", outcome->cause.sites.items[0]);
        add_gdb_command(command, again);
        free(again);
    }
}

void debug_start(const struct options *options, const struct test *test,
                 const struct outcome *outcome)
{
    launch_fix_environment();
    const long seed = outcome->seed == NO_SEED ? options->seed : outcome->seed;
    char *seed_word = seed == NO_SEED ? NULL : text_format("%ld", seed);
    char *program = options_program(options, test);

    /* A checker may have its own way to start it, which an alarm tells that the test hangs. */
    char *debugger = text_format("%s/debug-%s", options->harness, test->checker);
    alarm(outcome->hung ? (unsigned)outcome->seconds + SECONDS_BEFORE_INTERRUPT : 0);
    execv(debugger, (char *const[]){debugger, program, test->name, seed_word, NULL});
    alarm(0);

    struct names command = {0};
    names_split(&command, "gdb --quiet -x", " ");
    names_add(&command, "%s/frames.gdb", getenv("LABKIT_GDB"));
    if (outcome->status == STATUS_FAILED) {
        struct text cause = {0};
        finding_render(&cause, &outcome->cause, "  ");
        printf("Starting gdb on %s, and running it up to this failure:\n%s\n", test->name,
               text_string(&cause));
        text_free(&cause);
        add_first_run(&command, outcome);
    } else {
        printf("Starting gdb on %s, which does not fail. Type `break NAME`, then `run`.\n",
               test->name);
    }
    add_gdb_command(&command, "labkit-advise");
    names_add_all(&command, (char *const[]){"--args", program, test->name, seed_word, NULL});
    fflush(stdout);
    execvp(command.items[0], command.items);
    if (errno == ENOENT)
        errx(2, "gdb is not installed. On Debian or Ubuntu: sudo apt install gdb");
    err(2, "cannot start gdb");
}
