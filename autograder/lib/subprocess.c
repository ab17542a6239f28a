/* Runs a command, with no input, and collects what it prints. */
#include "subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CANNOT_START = 127,
    SIGNALLED = 128
};

struct subprocess subprocess_start(char *const *command, int errors)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return (struct subprocess){-1, -1};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors < 0 ? ends[1] : errors, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child;
    const int error = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == 0)
        return (struct subprocess){child, ends[0]};
    close(ends[0]);
    errno = error;
    return (struct subprocess){-1, -1};
}

int subprocess_wait(struct subprocess subprocess)
{
    int status;
    close(subprocess.output);
    while (waitpid(subprocess.id, &status, 0) < 0)
        if (errno != EINTR)
            return CANNOT_START;
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
}

int subprocess_run(char *const *command, struct text *output, struct text *errors)
{
    const int apart = errors == output ? ERRORS_WITH_OUTPUT : memfd_create("errors", MFD_CLOEXEC);
    const struct subprocess subprocess = subprocess_start(command, apart);
    int status = CANNOT_START;
    if (subprocess.id >= 0) {
        text_add_stream(output, subprocess.output);
        status = subprocess_wait(subprocess);
    } else if (errors) {
        text_printf(errors, "cannot start %s: %s\n", command[0], strerror(errno));
    }
    if (apart >= 0 && errors && lseek(apart, 0, SEEK_SET) == 0)
        text_add_stream(errors, apart);
    if (apart >= 0)
        close(apart);
    return status;
}
