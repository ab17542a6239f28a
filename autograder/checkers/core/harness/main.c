/* The main function of every test program, and what check.h calls.
 * Usage: PROGRAM TEST [SEED] */
#include "harness.h"

#include "check.h"
#include "checkers/core/checked_code.h"
#include "checkers/core/fault.h"
#include "checkers/core/huge.h"
#include "checkers/core/leaks.h"
#include "lib/channel.h"
#include "lib/text.h"
#include "lib/trace.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_MESSAGE_LENGTH = 2048,
    DEFAULT_SEED = 1
};

const char *harness_running;

static const char *wanted_name;
static void (*wanted_body)(void);
static const char *given_seed;
static uint64_t course_seed; /* Moves the inputs of hidden tests, and not their schedules. */
static bool alone;
static bool is_decoy;
static pid_t test_process;
static bool *seed_was_drawn; /* On the heap, since a checker may reset static variables. */

static void send_trying(const char *text)
{
    channel_send(RECORD_TRYING, text);
}

static uint64_t fixed_seed(void)
{
    uint64_t seed = DEFAULT_SEED;
    harness_given_seed(&seed);
    return seed;
}

static _Noreturn void stop(const char *text)
{
    if (alone) {
        fprintf(stderr, "FAIL  %s\n%s\n", wanted_name, text);
        abort(); /* A debugger stops here, with the failing check still on the stack. */
    }
    _exit(1);
}

static void fail_check(const char *text, uint64_t check)
{
    (void)check;
    channel_send_errno();
    channel_report(FINDING_CHECK, text);
    harness_note_ending();
    stop(text);
}

struct harness_hooks harness_hooks = {
    .trying = send_trying, .failed = fail_check, .seed = fixed_seed};

void harness_note_ending(void)
{
    if (fault_excuse)
        fault_excuse();
    if (harness_hooks.ending)
        harness_hooks.ending();
}

bool harness_given_seed(uint64_t *seed)
{
    if (given_seed)
        *seed = strtoull(given_seed, NULL, 10);
    return given_seed != NULL;
}

bool harness_is_alone(void)
{
    return alone;
}

void harness_fail(const struct finding *finding)
{
    channel_send_errno();
    channel_send_finding(finding);
    stop(text_string(&finding->text));
}

void check_register(const char *name, void (*body)(void))
{
    if (wanted_name && strcmp(name, wanted_name) == 0)
        wanted_body = body;
}

uint64_t check_seed(void)
{
    if (!*seed_was_drawn)
        channel_send(RECORD_SEEDED, "");
    *seed_was_drawn = true;
    return harness_hooks.seed() + course_seed;
}

void check_trying(const char *format, ...)
{
    char text[MAX_MESSAGE_LENGTH];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    harness_hooks.trying(text);
}

void check_fail(const char *file, int line, const char *format, ...)
{
    if (fault_excuse)
        fault_excuse();
    char reason[MAX_MESSAGE_LENGTH];
    va_list values;
    va_start(values, format);
    vsnprintf(reason, sizeof reason, format, values);
    va_end(values);

    char text[2 * MAX_MESSAGE_LENGTH];
    snprintf(text, sizeof text, "%s\n(checked at %s:%d)", reason, file, line);
    if (is_decoy)
        channel_report(FINDING_CHECK, text); /* The runner need not wait for an explanation. */
    harness_hooks.failed(text, (uint64_t)(uintptr_t)file << 24 ^ (uint64_t)line);
    abort();
}

static uint64_t number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value ? strtoull(value, NULL, 10) : 0;
}

/* Runs before the tests register themselves, and before any constructor in student code. glibc
 * gives constructors the arguments of main. */
__attribute__((constructor(101))) static void prepare(int argc, char **argv)
{
    wanted_name = argc > 1 ? argv[1] : NULL;
    given_seed = argc > 2 ? argv[2] : NULL;
    course_seed = number_in("LABKIT_COURSE_SEED");
    is_decoy = number_in(CHANNEL_NONCE_VARIABLE) % 2 == 1;
    leaks_fail_tests = number_in("LABKIT_LEAKS_FAIL") == 1;
    seed_was_drawn = resize_array(NULL, 1, sizeof *seed_was_drawn);
    *seed_was_drawn = false;
    alone = !channel_open();
    trace_open();
    unsetenv(CHANNEL_TOKEN_VARIABLE);
    unsetenv(CHANNEL_NONCE_VARIABLE);
    setvbuf(stdout, NULL, _IONBF, 0); /* What was printed just before a crash matters most. */
    if (alone)
        alarm((unsigned)number_in("LABKIT_ALARM")); /* gdb interrupts a test that hangs. */
    else
        harness_watch_signals();
    atexit(harness_note_ending);
    atexit(channel_send_errno);
    checked_under_test = true;
    channel_send(RECORD_STARTED, "");
}

static void fail_if_decoy(void)
{
    CHECK(!is_decoy, "This run is a decoy, which no code can pass.");
}

static void run_body(void)
{
    wanted_body();
    if (leaks_fail_tests)
        leaks_check(0);
    fail_if_decoy();
}

/* If student code forks, a child that strays here does not speak for the test. */
static _Noreturn void pass(void)
{
    if (getpid() == test_process)
        channel_send(RECORD_PASSED, "");
    if (alone)
        printf("ok    %s\n", wanted_name);
    _exit(0);
}

static void pass_early(void)
{
    fault_excuse = NULL;
    fail_if_decoy();
    if (harness_hooks.passed)
        harness_hooks.passed();
    pass();
}

int main(void)
{
    if (!wanted_body) {
        const char *text = "The test program has no such test. Try: make clean test";
        channel_report(FINDING_NOT_RUN, text);
        fprintf(stderr, "%s\n", text);
        return 2;
    }

    test_process = getpid();
    huge_finish = pass_early;
    checker_run(run_body);
    pass();
}
