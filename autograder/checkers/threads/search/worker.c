/* Runs schedules in a child process, and resets the program's static variables between them. */
#include "worker.h"

#include "checkers/threads/detectors/heap.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/detectors/races.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "checkers/threads/scheduler/strategy.h"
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

enum {
    MAX_STATIC_BYTES = 4 << 20,
    /* For a program that waits in a call which is not modelled. A test has the runner. */
    WATCHDOG_SECONDS = 120
};

/* The linker's names for the two ends of the program's static variables. */
extern char __data_start[];
extern char _end[];

struct saved {
    uint64_t generation;
    char statics[];
};

static struct saved *saved;

static size_t statics_size(void)
{
    return (uintptr_t)_end - (uintptr_t)__data_start;
}

/* Once in a process. Real threads are slower than fibers, but a debugger can see them. */
static void prepare_model(struct record *record, bool real_threads)
{
    model.record = record;
    model.threads = reserve_memory(MAX_THREADS * sizeof *model.threads);
    saved = reserve_memory(sizeof *saved + MAX_STATIC_BYTES);
    context_prepare(real_threads);
    heap_prepare();
    model.objects = reserve_memory(MAX_OBJECTS * sizeof *model.objects);
    progress_prepare();
    races_prepare();
    scratch_prepare();
    stores_prepare();
    model.shared_errno = &errno;
}

/* False if there are so many that a new process is cheaper than putting them back. */
static bool save_statics(void)
{
    const bool fit = statics_size() <= MAX_STATIC_BYTES;
    if (fit)
        memcpy(saved->statics, __data_start, statics_size());
    return fit;
}

static void *run_body(void *unused)
{
    model.plan.body();
    (void)unused;
    model_finish();
}

/* After a crash this does not return: the record is complete, and the process exits. */
static void run_schedule(const struct plan *plan)
{
    if (saved->generation > 0)
        memcpy(__data_start, saved->statics, statics_size());
    model.generation = ++saved->generation;
    model.plan = *plan;

    struct record *record = model.record;
    record->seed = plan->seed;
    record->complete = false;
    record->fault.kind = FINDING_NONE;
    record->event_count = record->first_relevant = 0;
    record->earlier.what = NULL;
    record->trace.count = 0;
    record->trace.stale = 0;
    record->trace.truncated = false;
    record->trying[0] = '\0';

    strategy_start();
    model.self = scheduler_spawn(plan->is_program ? "main" : "main thread", run_body, NULL);
    context_switch(CONTEXT_HOME, 0);
    model.self = NULL;
}

/* `listener` is a pipe to print to, or -1. */
static void redirect_streams(enum output output, int listener)
{
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    if (output == OUTPUT_SHOWN)
        return;
    dup2(listener >= 0 ? listener : nothing, STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    setvbuf(stdout, malloc(BUFSIZ), _IOFBF, BUFSIZ);
}

/* Two spaces follow a thread's name, as in the rows of other faults. */
static const char *name_running(void)
{
    return phrase_format("%s ", model.self ? thread_name(model.self) : "the program");
}

static _Noreturn void run_worker(const struct work *work, struct work_done *done, int listener)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    redirect_streams(work->output, listener);
    fault_catch_crashes(name_running);
    prepare_model(&done->record, false);
    const uint64_t max_schedules = work->schedules > 1 && save_statics() ? work->schedules : 1;
    struct plan plan = work->plan;
    do {
        if (plan.is_program)
            alarm(WATCHDOG_SECONDS);
        done->schedules++;
        run_schedule(&plan);
        done->steps += done->record.steps;
        plan.seed++;
    } while (done->record.fault.kind == FINDING_NONE && done->schedules < max_schedules &&
             done->steps < work->step_budget);
    fflush(stdout);
    _exit(0);
}

/* Reads the pipe to its end, and closes it. */
static bool stays_silent(const int ends[2])
{
    close(ends[1]);
    bool silent = true;
    char bytes[BUFSIZ];
    for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) != 0;) {
        silent = false;
        if (count < 0 && errno != EINTR)
            break;
    }
    close(ends[0]);
    return silent;
}

static void explain_abrupt_end(struct record *record, int status)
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
    record->trace.truncated = true;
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
    int ends[2] = {-1, -1};
    const bool listens = work->output == OUTPUT_NOTICED && pipe2(ends, O_CLOEXEC) == 0;
    const pid_t worker = fork();
    if (worker == 0)
        run_worker(work, done, ends[1]);
    done->was_silent = listens && stays_silent(ends);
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
        explain_abrupt_end(&done->record, status);
    return done;
}

void worker_debug(struct plan plan)
{
    plan.stop_at_fault = true;
    prepare_model(resize_array(NULL, 1, sizeof(struct record)), true);
    run_schedule(&plan);
}
