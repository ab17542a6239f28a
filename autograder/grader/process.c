/* Runs a command and collects what it prints. */
#include "process.h"

#include "files.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_OUTPUT_KEPT = 1 << 20,
    CANNOT_START = 127
};

/* False if the time ran out first. */
static bool collect(int descriptor, int seconds, struct text *output)
{
    const time_t deadline = time(NULL) + seconds;
    struct pollfd source = {descriptor, POLLIN, 0};
    while (time(NULL) < deadline) {
        if (poll(&source, 1, 1000) <= 0)
            continue;
        char block[4096];
        const ssize_t length = read(descriptor, block, sizeof block);
        if (length <= 0)
            return true;
        if (output->length < MOST_OUTPUT_KEPT)
            text_add_bytes(output, block, (size_t)length);
    }
    return false;
}

bool process_run(void (*become)(const void *), const void *argument, int seconds,
                 struct text *output)
{
    int ends[2];
    fflush(NULL);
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
            become(argument);
        }
        _exit(CANNOT_START);
    }

    close(ends[1]);
    if (!collect(ends[0], seconds, output)) {
        kill(-child, SIGKILL);
        text_printf(output, "\nStopped after %d seconds.\n", seconds);
    }
    close(ends[0]);
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            err(2, "cannot wait for a process");
    return status == 0;
}

void process_exec(char *const *command, const char *temporary_folder)
{
    struct names environment = {0};
    names_add(&environment, "LC_ALL=C");
    names_add(&environment, "TMPDIR=%s", temporary_folder);
    static const char *const kept[] = {"PATH", "CC", "MPICC", "MPIEXEC"};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        const char *value = getenv(kept[i]);
        if (value && *value)
            names_add(&environment, "%s=%s", kept[i], value);
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvpe(command[0], command, environment.items);
    warn("cannot start %s", command[0]);
    _exit(CANNOT_START);
}
