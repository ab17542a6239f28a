/* Makes one call fail in each round of a test. */
#include "failures.h"

#include "blocks.h"
#include "checked_code.h"
#include "fault.h"
#include "leaks.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_ROUNDS = 500
};

/* How a round went. A round in a child process shares this with its parent. */
struct round {
    bool had_failure;
    bool reached_end;
};

static struct round own_round;
static struct round *current_round = &own_round;
static long round_number;
static atomic_long calls_to_failure; /* Not positive while no call is to fail. */
static pid_t round_process;
static size_t round_start;
static bool is_round_in_child;

bool failures_inject(const char *call, const void *caller)
{
    if (calls_to_failure <= 0 || !is_checked_code(caller) || getpid() != round_process ||
        atomic_fetch_sub(&calls_to_failure, 1) != 1)
        return false;
    current_round->had_failure = true;
    if (is_round_in_child)
        (void)!freopen("/dev/null", "w", stderr); /* A right answer complains as it exits. */
    fault_set_note(NOTE_FAILED_CALL,
                   phrase_format("Before that, the test had made this call of %s fail:\n%s", call,
                                 fault_line(caller)));
    return true;
}

void failures_start(long number)
{
    *current_round = (struct round){false, false};
    fault_set_note(NOTE_FAILED_CALL, "");
    round_start = blocks_next_number();
    round_process = getpid();
    calls_to_failure = number;
}

bool failures_happened(void)
{
    return current_round->had_failure;
}

bool failures_stop(void)
{
    calls_to_failure = 0;
    return failures_happened();
}

void failures_allow_exit(void)
{
    current_round = mmap(NULL, sizeof *current_round, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (current_round == MAP_FAILED)
        err(2, "the test cannot map a page");
}

/* Runs before the harness's own handlers, which would take the exit for a fault. */
static void end_quietly(void)
{
    if (failures_happened() && getpid() == round_process)
        _exit(1);
}

/* False in the parent, once the child has ended well. A child that has a fault has reported it. */
static bool fork_round(void)
{
    const pid_t child = fork();
    if (child < 0)
        err(2, "the test cannot start a process");
    is_round_in_child = child == 0;
    if (is_round_in_child) {
        signal(SIGABRT, SIG_DFL);
        atexit(end_quietly);
        return true;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (current_round->reached_end || (failures_happened() && (number == 0 || number == SIGABRT)))
        return false;
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
    _exit(WEXITSTATUS(status));
}

bool failures_next(void)
{
    failures_stop();
    if (round_number > 0) {
        leaks_check(round_start);
        current_round->reached_end = true;
        fault_set_note(NOTE_FAILED_CALL, "");
    }
    if (is_round_in_child)
        _exit(0);
    do {
        if (round_number == MAX_ROUNDS || (round_number > 0 && !current_round->had_failure)) {
            round_number = 0;
            current_round = &own_round;
            return false;
        }
        round_number++;
    } while (current_round != &own_round && !fork_round());
    failures_start(round_number);
    return true;
}
