/* Supervises a child process. */
#include "supervisor.h"

#include "io.h"
#include "lib/interrupts.h"
#include "timing.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_OUTPUT_KEPT = 1 << 20,
    PERIOD_MS = 250,
    COMMAND_SECONDS = 600,
    CANNOT_START = 127
};

/* Returns PROCESS_SUCCEEDED if the output came to its end. */
static enum process_end collect(const struct supervised *process, int descriptor,
                                struct text *output)
{
    const double start = timing_now();
    double asked = start;
    struct pollfd source = {descriptor, POLLIN, 0};
    const bool is_cleanup = interrupted();
    while (is_cleanup ? !process->must_stop : !interrupted()) {
        const double now = timing_now();
        if (now - start > (double)process->seconds) {
            text_printf(output, "\nStopped after %ld seconds.\n", process->seconds);
            break;
        }
        if (process->must_stop && now - asked >= PERIOD_MS / 1e3) {
            if (process->must_stop(process->argument))
                return PROCESS_STOPPED;
            asked = timing_now();
        }
        if (poll(&source, 1, PERIOD_MS) <= 0)
            continue;
        char block[4096];
        const ssize_t length = read(descriptor, block, sizeof block);
        if (length <= 0)
            return PROCESS_SUCCEEDED;
        if (output->length < MAX_OUTPUT_KEPT)
            text_add_bytes(output, block, (size_t)length);
    }
    return PROCESS_FAILED;
}

/* SIGTERM comes first, so that a runner outside bubblewrap can kill its tests. */
static void stop(pid_t child)
{
    kill(-child, SIGTERM);
    usleep(PERIOD_MS * 1000);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
}

static _Noreturn void exec_or_exit(char *const *command)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvp(command[0], command);
    warn("cannot start %s", command[0]);
    _exit(CANNOT_START);
}

enum process_end supervisor_run(const struct supervised *process, struct text *output)
{
    int ends[2];
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); /* If our parent ignored it, no child could be waited for. */
    if (pipe2(ends, O_CLOEXEC) != 0)
        err(2, "cannot make a pipe");
    const pid_t child = fork();
    if (child < 0)
        err(2, "cannot start a process");
    if (child == 0) {
        const int nothing = open("/dev/null", O_RDONLY);
        if (dup2(nothing, STDIN_FILENO) >= 0 && dup2(ends[1], STDOUT_FILENO) >= 0 &&
            dup2(ends[1], STDERR_FILENO) >= 0 && setsid() >= 0) {
            closefrom(STDERR_FILENO + 1);
            if (process->exec)
                process->exec(process->argument);
            else
                exec_or_exit(process->command);
        }
        _exit(CANNOT_START);
    }

    close(ends[1]);
    const enum process_end end = collect(process, ends[0], output);
    if (end != PROCESS_SUCCEEDED)
        stop(child);
    close(ends[0]);
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            err(2, "cannot wait for a process");
    return end == PROCESS_SUCCEEDED && status != 0 ? PROCESS_FAILED : end;
}

static void exec_command(const void *command)
{
    supervisor_exec(command, "/tmp", NULL);
}

bool supervisor_run_command(char *const *command, struct text *output)
{
    return supervisor_run(&(struct supervised){NULL, exec_command, command, COMMAND_SECONDS, NULL},
                          output) == PROCESS_SUCCEEDED;
}

bool supervisor_run_with_environment(char *const *command, long seconds, struct text *output)
{
    return supervisor_run(&(struct supervised){command, .seconds = seconds}, output) ==
           PROCESS_SUCCEEDED;
}

void supervisor_exec(char *const *command, const char *temporary_folder, const char *setting)
{
    struct names environment = {0};
    if (setting)
        names_add(&environment, "%s", setting);
    names_add(&environment, "LC_ALL=C");
    names_add(&environment, "TMPDIR=%s", temporary_folder);
    static const char *const kept[] = {"PATH", "CC", "MPICC", "MPIEXEC"};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        const char *value = getenv(kept[i]);
        if (value && *value)
            names_add(&environment, "%s=%s", kept[i], value);
    }
    environ = environment.items;
    exec_or_exit(command);
}
