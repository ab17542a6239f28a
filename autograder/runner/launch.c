/* Starts a test program in the same surroundings on every machine. */
#include "launch.h"

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MIB = 1024 * 1024,
    OPEN_FILES = 1024
};

static void set_limit(int resource, rlim_t wanted)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(resource, &limit);
}

static void clear_openmp_settings(void)
{
    for (size_t i = 0; environ[i];) {
        if (!strchr(environ[i], '=') ||
            (!text_starts_with(environ[i], "OMP_") && !text_starts_with(environ[i], "GOMP_"))) {
            i++;
            continue;
        }
        char *name = text_format("%.*s", (int)strcspn(environ[i], "="), environ[i]);
        unsetenv(name);
        free(name);
    }
}

static void fix_surroundings(const char *token)
{
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, (rlim_t)8 * MIB);
    set_limit(RLIMIT_FSIZE, (rlim_t)64 * MIB);
    set_limit(RLIMIT_NOFILE, OPEN_FILES); /* Valgrind cannot start under a huge limit. */

    /* Fresh and freed memory is filled with a pattern, so that forgetting to set a field fails
     * every time. The per-thread cache would skip that. */
    setenv("MALLOC_PERTURB_", "90", 1);
    setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", 1);
    clear_openmp_settings();
    setenv("LC_ALL", "C", 1);
    setenv(CHANNEL_TOKEN_VARIABLE, token, 1);
}

/* The test gets a session of its own, so that signalling its group cannot reach the student's
 * shell, and every signal at its default, whatever the runner inherited. */
static int spawn(pid_t *process, char *const *command, int output, int channel)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, CHANNEL_DESCRIPTOR);

    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    const int error = posix_spawn(process, command[0], &actions, &attributes, command, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool launch_test(const struct setup *setup, const struct test *test, struct launched *launched)
{
    uint64_t secret;
    int output[2];
    int channel[2];
    if (getrandom(&secret, sizeof secret, 0) < 0 || pipe2(output, O_CLOEXEC) != 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0)
        return false;
    *launched = (struct launched){.output = output[0], .channel = channel[0]};
    snprintf(launched->token, sizeof launched->token, "%016" PRIx64, secret);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    fcntl(channel[0], F_SETFL, O_NONBLOCK);
    fix_surroundings(launched->token);

    char *launcher = text_format("%s/launch-%s", setup->harness, test->checker);
    char *seed = setup->seed == NO_SEED ? NULL : text_format("%ld", setup->seed);
    char *const command[] = {launcher, test->program, test->name, seed, NULL};
    launched->through_launcher = access(launcher, F_OK) == 0;
    const int error =
        spawn(&launched->process, command + !launched->through_launcher, output[1], channel[1]);
    free(launcher);
    free(seed);
    close(output[1]);
    close(channel[1]);
    errno = error;
    return error == 0;
}
