/* Runs schedules in a child process, and resets the program's static variables between them. */
#include "worker.h"

#include "checkers/threads/detectors/heap.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/detectors/races.h"
#include "checkers/threads/drawing/cases.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "checkers/threads/scheduler/strategy.h"
#include "lib/crashes.h"
#include "lib/trace.h"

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
    MAX_KEPT_BYTES = 1 << 20,
    /* For a program that waits in a call which is not modelled. A test has the runner. */
    WATCHDOG_SECONDS = 20,
    /* So that srand(time(NULL)) differs between a program's schedules, as does the fraction. */
    NANOSECONDS_BETWEEN_STARTS = 1618033989,
    DIFFERENT_STARTS = 1 << 20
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
    record->step_cost = context_step_cost();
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
    if (plan->is_program)
        model.now = (int64_t)((plan->seed - 1) % DIFFERENT_STARTS) * NANOSECONDS_BETWEEN_STARTS;

    struct record *record = model.record;
    record->seed = plan->seed;
    record->complete = record->only_races = false;
    record->fault.kind = FINDING_NONE;
    record->event_count = record->first_relevant = 0;
    record->earlier.what = NULL;
    record->choices.count = 0;
    record->choices.stale = 0;
    record->choices.truncated = false;
    record->trying[0] = '\0';

    if (trace_wanted)
        cases_begin();
    strategy_start();
    model.self = scheduler_spawn(plan->is_program ? "main" : "main thread", run_body, NULL, 0);
    context_switch(CONTEXT_HOME, 0);
    model.self = NULL;
}

/* `listener` is a pipe to print to, or -1. */
static void redirect_streams(const struct work *work, int listener)
{
    const int nothing = open("/dev/null", O_RDWR);
    if (!work->plan.is_program)
        dup2(nothing, STDIN_FILENO);
    if (work->output == OUTPUT_SHOWN)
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

static void look_for_steps(int number)
{
    static uint64_t steps_before; /* Reset with the rest, so 0 in a new schedule. */
    if (model.steps + 1 == steps_before) {
        signal(number, SIG_DFL);
        raise(number);
    }
    steps_before = model.steps + 1;
    alarm(WATCHDOG_SECONDS);
}

/* Ends this process with SIGALRM if it takes no step between two looks. */
static void start_watchdog(void)
{
    sigaction(
        SIGALRM,
        &(struct sigaction){.sa_handler = look_for_steps, .sa_flags = SA_RESTART | SA_ONSTACK},
        NULL);
    alarm(WATCHDOG_SECONDS);
}

static _Noreturn void run_worker(const struct work *work, struct work_done *done, int listener)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    redirect_streams(work, listener);
    fault_catch_crashes(name_running);
    prepare_model(&done->record, false);
    const uint64_t max_schedules = work->schedules > 1 && save_statics() ? work->schedules : 1;
    struct plan plan = work->plan;
    if (plan.is_program)
        start_watchdog();
    do {
        done->schedules++;
        run_schedule(&plan);
        done->ended_count += done->record.fault.kind == FINDING_NONE && !done->record.only_races;
        done->steps += done->record.steps * done->record.step_cost;
        plan.seed++;
    } while (done->record.fault.kind == FINDING_NONE && done->schedules < max_schedules &&
             done->steps < work->step_budget);
    fflush(stdout);
    _exit(0);
}

/* Reads the pipe to its end, and closes it. */
static void keep_output(const int ends[2], struct text *kept)
{
    close(ends[1]);
    char bytes[BUFSIZ];
    for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) != 0;) {
        if (count < 0 && errno != EINTR)
            break;
        if (count > 0 && kept->length < MAX_KEPT_BYTES)
            text_add_bytes(kept, bytes, (size_t)count);
    }
    close(ends[0]);
}

static void explain_abrupt_end(struct record *record, int status)
{
    struct fault *fault = &record->fault;
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    fault->kind = number == SIGALRM ? FINDING_LIMIT : number != 0 ? FINDING_CRASH : FINDING_EXIT;
    fault->signature = (uint64_t)status;
    if (number == SIGALRM)
        snprintf(fault->text, sizeof fault->text,
                 "No thread took a step for %d s. One may wait in a call that the checker does not "
                 "model.\n",
                 WATCHDOG_SECONDS);
    else if (number != 0)
        snprintf(fault->text, sizeof fault->text, CRASH_FORMAT, strsignal(number),
                 crashes_meaning(number));
    else
        snprintf(fault->text, sizeof fault->text,
                 "The program exited with status %d, before its schedule had ended.\n",
                 WEXITSTATUS(status));
    record->choices.truncated = true;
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
    done->schedules = done->ended_count = done->steps = 0;
    done->record.complete = false;

    fflush(NULL);
    int ends[2] = {-1, -1};
    if (work->output == OUTPUT_KEPT && pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    const pid_t worker = fork();
    if (worker == 0)
        run_worker(work, done, ends[1]);
    if (work->output == OUTPUT_KEPT)
        keep_output(ends, work->kept);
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
    if ((status != 0 || (!done->record.complete && !work->plan.is_program)) &&
        !done->record.only_races)
        explain_abrupt_end(&done->record, status);
    return done;
}

void worker_debug(struct plan plan)
{
    plan.stop_at_fault = true;
    prepare_model(resize_array(NULL, 1, sizeof(struct record)), true);
    run_schedule(&plan);
}
