/* Runs schedules in a child process. */
#include "worker.h"

#include "checkers/threads/model/model.h"
#include "lib/crashes.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* For a program that waits in a call which the model does not know of. A test has the runner. */
enum {
    WATCHDOG_SECONDS = 120
};

static void quieten(bool shows_output)
{
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    if (shows_output)
        return;
    dup2(nothing, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    setvbuf(stdout, malloc(BUFSIZ), _IOFBF, BUFSIZ);
}

/* Two spaces follow a thread's name, as in the rows of other faults. */
static const char *name_running(void)
{
    return phrase_format("%s ", model.self ? thread_name(model.self) : "the program");
}

static _Noreturn void be_worker(const struct work *work, struct work_done *done)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    quieten(work->shows_output);
    fault_catch_crashes(name_running);
    model_prepare(&done->record, false);
    const uint64_t most = work->schedules > 1 && model_save_statics() ? work->schedules : 1;
    struct plan plan = work->plan;
    do {
        if (plan.is_program)
            alarm(WATCHDOG_SECONDS);
        done->schedules++;
        model_run(&plan);
        done->steps += done->record.steps;
        plan.seed++;
    } while (done->record.fault.kind == FINDING_NONE && done->schedules < most &&
             done->steps < work->step_budget);
    _exit(0);
}

static void explain_silence(struct record *record, int status)
{
    struct fault *fault = &record->fault;
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    fault->kind = number == SIGALRM ? FINDING_LIMIT : number != 0 ? FINDING_CRASH : FINDING_EXIT;
    fault->signature = (uint64_t)status;
    if (number == SIGALRM)
        snprintf(fault->text, sizeof fault->text,
                 "One schedule took %d s. It may wait in a call that the checker does not model.\n",
                 WATCHDOG_SECONDS);
    else if (number != 0)
        snprintf(fault->text, sizeof fault->text, CRASH_FORMAT, strsignal(number),
                 crashes_meaning(number));
    else
        snprintf(fault->text, sizeof fault->text,
                 "The program exited with status %d, before its schedule had ended.\n",
                 WEXITSTATUS(status));
    record->script.cut_short = true;
    record->complete = true;
}

const struct work_done *worker_run(const struct work *work)
{
    static struct work_done *done;
    if (!done) {
        /* Loading the unwinder here saves every worker from doing so. */
        crashes_prepare();
        done = mmap(NULL, sizeof *done, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    }
    if (done == MAP_FAILED)
        return NULL;
    done->schedules = done->steps = 0;
    done->record.complete = false;

    fflush(NULL);
    const pid_t worker = fork();
    if (worker == 0)
        be_worker(work, done);
    int status = 0;
    while (worker > 0 && waitpid(worker, &status, 0) < 0 && errno == EINTR)
        continue;

    /* Whether a test was killed by its own code or by the machine is for the runner to say. */
    if (crashes_was_killed(status) && !work->plan.is_program)
        raise(WTERMSIG(status));
    /* Before the first schedule none of the program has run, so it cannot be to blame. */
    if (done->schedules == 0)
        return NULL;
    /* A program may exit inside the C library, as with errx. A test may not. */
    if (status != 0 || (!done->record.complete && !work->plan.is_program))
        explain_silence(&done->record, status);
    return done;
}
