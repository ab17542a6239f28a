/* The helgrind checker's launcher: runs a test program under Helgrind, or under DRD when
 * LABKIT_TOOL is drd, and fails the test for what the tool finds. With LABKIT_TOOL set, it also
 * prints the tool's own report.
 * Usage: launch-helgrind PROGRAM TEST [SEED] */
#include "checkers/core/valgrind.h"
#include "lib/channel.h"
#include "log_parser.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The student's files are compiled at -O0, so only the C library has inlined code to read about. */
#define COMMON_FLAGS "--fair-sched=yes", "--read-inline-info=no", "--fullpath-after=", markers
#define REPORT_WORDS "ERROR SUMMARY:", "ERROR SUMMARY: 0 errors"

static char markers[] = "--error-markers=" ERROR_BEGINS "," ERROR_ENDS;

/* Right programs may signal after unlocking, and take locks in more than one order. A test asks for
 * lock order to be judged by ending its name in _lock_order. */
static const struct tool helgrind = {
    "Helgrind", REPORT_WORDS, {"--tool=helgrind", COMMON_FLAGS, "--track-lockorders=no"}};
static const struct tool helgrind_on_order = {
    "Helgrind", REPORT_WORDS, {"--tool=helgrind", COMMON_FLAGS}};
static const struct tool drd = {"DRD",
                                REPORT_WORDS,
                                {"--tool=drd", COMMON_FLAGS, "--report-signal-unlocked=no",
                                 "--check-stack-var=yes", "--segment-merging=no"}};

static volatile int shared;
static sem_t passed;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static bool returned;

static void *run_partner(void *unused)
{
    pthread_mutex_lock(&mutex);
    shared++;
    sem_post(&passed);
    while (!returned)
        pthread_cond_wait(&changed, &mutex);
    pthread_mutex_unlock(&mutex);
    shared++;
    return unused;
}

/* The control: a right program, in which two threads order their accesses in each of the ways that
 * the labs teach. A tool that misses one of them reports a race in it. */
static int run_control(void)
{
    pthread_t partner;
    shared++;
    if (sem_init(&passed, 0, 0) != 0 || pthread_create(&partner, NULL, run_partner, NULL) != 0)
        return 1;
    sem_wait(&passed);
    shared++;
    pthread_mutex_lock(&mutex);
    returned = true;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
    pthread_join(partner, NULL);
    shared++;
    return 0;
}

static void preload_libc_names(void)
{
    const char *launcher = program_invocation_name;
    char *library =
        text_format("%.*s/libc-names.so", (int)(strrchr(launcher, '/') - launcher), launcher);
    setenv("LD_PRELOAD", library, 1);
    free(library);
}

static bool is_clean(const struct tool *tool, const struct run *run)
{
    struct parsed_log parsed = log_parse(tool->name, text_string(&run->log));
    const bool clean = parsed.complete && parsed.finding.kind == FINDING_NONE;
    text_free(&parsed.report);
    finding_free(&parsed.finding);
    return clean;
}

/* What the tool says against a program counts only if it says nothing against the control. */
static struct run run_trusted(const struct tool *tool, char *const *program)
{
    struct run run = valgrind_run(tool, program);
    if (is_clean(tool, &run))
        return run;
    channel_send(RECORD_WAITING, "");
    char *broken = valgrind_try(tool);
    if (!broken) {
        channel_send(RECORD_STARTED, "");
        return run;
    }
    preload_libc_names();
    char *still_broken = valgrind_try(tool);
    if (still_broken) {
        channel_report(FINDING_NOT_RUN, broken);
        exit(2);
    }
    free(broken);
    text_free(&run.log);
    return valgrind_run(tool, program);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return run_control();
    channel_open();
    const char *chosen = getenv("LABKIT_TOOL");
    const bool shows_report = chosen && *chosen;
    const struct tool *tool =
        text_ends_with(argv[2], "_lock_order") ? &helgrind_on_order : &helgrind;
    if (shows_report && strcmp(chosen, "drd") == 0)
        tool = &drd;

    struct run run = run_trusted(tool, argv + 1);
    struct parsed_log parsed = log_parse(tool->name, text_string(&run.log));
    if (shows_report)
        fputs(text_string(&parsed.report), stdout);
    if (parsed.finding.kind != FINDING_NONE) {
        if (parsed.near_atomics)
            text_printf(
                &parsed.finding.text,
                "%s cannot see ordering that comes from atomics, so it reports right code that\n"
                "uses them as well as wrong.%s\n",
                tool->name,
                shows_report ? " `make test` can tell them apart."
                             : " For this test, use a mutex.");
        text_add(&parsed.finding.text, shows_report ? "" : "For its own report: make helgrind\n");
        channel_send_finding(&parsed.finding);
    } else if (!parsed.complete) {
        valgrind_explain_missing_report(tool, &run);
    }
    fflush(stdout);
    text_free(&parsed.report);
    finding_free(&parsed.finding);
    return valgrind_end(&run);
}
