/* The plain checker on a whole program. The program runs once, in a process group of its own. This
 * process adopts the children that it leaves behind, and gives the verdict. */
#include "checkers/core/program.h"
#include "checkers/core/fault.h"
#include "lib/crashes.h"

#include <err.h>
#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define WHERE_SIGNAL SIGRTMAX

enum {
    MAX_PROCESSES = 1024,
    MAX_PROCESSES_SHOWN = 8,
    MAX_STACK_DEPTH = 24,
    TICK_NANOSECONDS = 100000000,
    TICKS_TO_ANSWER = 10
};

struct stack {
    uintptr_t frames[MAX_STACK_DEPTH];
    size_t depth;
};

struct process {
    pid_t id;
    struct stack forked_at;
    struct stack stopped_at;
};

/* All the processes share this. The first in the table is the one that runs main. */
static struct {
    atomic_flag is_claimed;
    atomic_bool has_fault;
    struct fault fault;
    atomic_size_t count;
    struct process processes[MAX_PROCESSES];
} * shared;

static size_t own_number;

int checked_main(int argc, char **argv, char **environment);

static const char *name_process(size_t number)
{
    return number == 0 ? "main" : phrase_format("child %zu", number);
}

static const char *name_self(void)
{
    return name_process(own_number);
}

void fault_deliver(const struct fault *fault)
{
    if (!shared) /* A constructor of the program's is running. */
        program_end((struct finding[]){marks_resolve((struct subject){.is_program = true},
                                                     fault->kind, fault->text)},
                    "");
    if (!atomic_flag_test_and_set(&shared->is_claimed)) {
        shared->fault = *fault;
        fflush(stdout);
        shared->has_fault = true;
    }
    for (;;)
        pause(); /* The other processes would take an exit for news. */
}

static void note_child(void)
{
    own_number = shared->count++;
    if (own_number >= MAX_PROCESSES)
        return;
    struct process *self = &shared->processes[own_number];
    void *returns[MAX_STACK_DEPTH];
    self->forked_at.depth = (size_t)backtrace(returns, MAX_STACK_DEPTH);
    for (size_t i = 0; i < self->forked_at.depth; i++)
        self->forked_at.frames[i] = (uintptr_t)returns[i] - 1;
    self->id = getpid();
}

static void note_where(int number)
{
    (void)number;
    if (own_number < MAX_PROCESSES) {
        struct stack *stack = &shared->processes[own_number].stopped_at;
        stack->depth = crashes_trace(stack->frames, MAX_STACK_DEPTH);
    }
    for (;;)
        pause();
}

static _Noreturn void run_program(int argc, char **argv)
{
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN); /* It may print, though it is not in the terminal's foreground. */
    sigaction(WHERE_SIGNAL, &(struct sigaction){.sa_handler = note_where}, NULL);
    fault_catch_crashes(name_self);
    pthread_atfork(NULL, NULL, note_child);
    exit(program_exit_status(checked_main(argc, argv, environ)));
}

static size_t count_known(void)
{
    return shared->count < MAX_PROCESSES ? shared->count : MAX_PROCESSES;
}

/* What has become of the program. */
struct ending {
    pid_t group;
    bool main_has_ended;
    int status;   /* Of main. */
    pid_t orphan; /* The first child that its parent left behind, or 0. */
    bool all_have_ended;
};

static void collect_ended(struct ending *ending)
{
    int status;
    pid_t ended;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        if (ended == ending->group) {
            ending->main_has_ended = true;
            ending->status = status;
        } else if (ending->orphan == 0) {
            ending->orphan = ended;
        }
    }
    ending->all_have_ended = ended < 0;
}

static struct ending await_program(pid_t group, const sigset_t *signals)
{
    struct ending ending = {.group = group};
    for (collect_ended(&ending);
         !ending.all_have_ended && !shared->has_fault && program_time_spent() < 1;
         collect_ended(&ending)) {
        const int number = sigtimedwait(signals, NULL, &(struct timespec){0, TICK_NANOSECONDS});
        if (number > 0 && number != SIGCHLD) {
            kill(-group, SIGKILL);
            _exit(128 + number);
        }
    }
    return ending;
}

static void describe_unfinished(struct text *text, pid_t group)
{
    kill(-group, WHERE_SIGNAL);
    for (int i = 0; i < TICKS_TO_ANSWER; i++)
        nanosleep(&(struct timespec){0, TICK_NANOSECONDS}, NULL);
    text_add(text, "The time was up, and the program had not ended.\n");
    for (size_t i = 0, shown = 0; i < count_known() && shown < MAX_PROCESSES_SHOWN; i++) {
        const struct stack *stack = &shared->processes[i].stopped_at;
        if (stack->depth > 0) {
            text_printf(text, "  %s%s", name_process(i), mark_stack(stack->frames, stack->depth));
            shown++;
        }
    }
    if (shared->count > 1)
        text_add(text, "A read of a pipe ends only when every process has closed the write end.\n");
    text_printf(text, "If the program is only slow, allow more with %s.\n",
                program_spelling(SETTING_SECONDS));
}

static void describe_orphan(struct text *text, pid_t orphan)
{
    text_add(text, "A child is never waited for. Its parent ended without calling wait or waitpid "
                   "for it.\n");
    for (size_t i = 1; i < count_known(); i++) {
        const struct process *child = &shared->processes[i];
        if (child->id == orphan)
            text_printf(text, "  %s was forked%s", name_process(i),
                        mark_stack(child->forked_at.frames, child->forked_at.depth));
    }
}

static enum finding_kind judge(struct text *text, const struct ending *ending)
{
    if (shared->has_fault) {
        text_add(text, shared->fault.text);
        return shared->fault.kind;
    }
    if (ending->main_has_ended && WIFSIGNALED(ending->status)) {
        crashes_explain(text, WTERMSIG(ending->status));
        return crashes_was_killed(ending->status) ? FINDING_LIMIT : FINDING_CRASH;
    }
    if (ending->main_has_ended && WEXITSTATUS(ending->status) != 0) {
        text_printf(text, "The program exited with status %d.\n", WEXITSTATUS(ending->status));
        return FINDING_EXIT;
    }
    if (ending->orphan != 0) {
        describe_orphan(text, ending->orphan);
        return FINDING_MISUSE;
    }
    if (ending->all_have_ended)
        return FINDING_NONE;
    describe_unfinished(text, ending->group);
    return FINDING_LIMIT;
}

int main(int argc, char **argv)
{
    program_start();
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        err(2, "the checker cannot map its table of processes");
    shared->count = 1;
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals, usual;
    sigemptyset(&signals);
    for (size_t i = 0; i < sizeof awaited / sizeof *awaited; i++)
        sigaddset(&signals, awaited[i]);
    sigprocmask(SIG_BLOCK, &signals, &usual);
    fflush(NULL);
    const pid_t group = fork();
    if (group < 0)
        err(2, "the checker cannot start the program");
    if (group == 0) {
        sigprocmask(SIG_SETMASK, &usual, NULL);
        run_program(argc, argv);
    }
    setpgid(group, group);

    const struct ending ending = await_program(group, &signals);
    struct text text = {0};
    const enum finding_kind kind = judge(&text, &ending);
    if (!ending.all_have_ended)
        kill(-group, SIGKILL);
    if (kind == FINDING_NONE)
        program_end(&(struct finding){0},
                    phrase_format("No fault in one run, of %zu process%s. This checker does not "
                                  "look for races.\n",
                                  (size_t)shared->count, shared->count == 1 ? "" : "es"));
    const struct finding finding =
        marks_resolve((struct subject){.is_program = true}, kind, text_string(&text));
    program_end(&finding, "");
}
