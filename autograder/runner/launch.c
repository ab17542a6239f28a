/* Starts a test program in the same surroundings on every machine. */
#include "launch.h"

#include "lib/environment.h"
#include "lib/text.h"
#include "seccomp.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

static void set_limit(int resource, rlim_t wanted)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(resource, &limit);
}

void launch_fix_environment(void)
{
    /* Fresh and freed memory is filled with a pattern, so that forgetting to set a field fails
     * every time. The per-thread cache would skip that. */
    setenv("MALLOC_PERTURB_", "90", 1);
    setenv("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0", 1);
    environment_clear("OMP_");
    environment_clear("GOMP_");
    unsetenv("LABKIT_SEED_FILE");
    setenv("LC_ALL", "C", 1);
}

static void fix_surroundings(const char *token, uint64_t nonce)
{
    static const int lifted[] = {RLIMIT_AS, RLIMIT_DATA, RLIMIT_NPROC, RLIMIT_CPU};
    for (size_t i = 0; i < sizeof lifted / sizeof *lifted; i++)
        set_limit(lifted[i], RLIM_INFINITY);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, (rlim_t)8 * MIB);
    set_limit(RLIMIT_FSIZE, (rlim_t)64 * MIB);
    set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES); /* Valgrind cannot start under a huge limit. */

    launch_fix_environment();
    setenv(CHANNEL_TOKEN_VARIABLE, token, 1);
    char number[24];
    snprintf(number, sizeof number, "%020" PRIu64, nonce);
    setenv(CHANNEL_NONCE_VARIABLE, number, 1);
}

/* The test gets a session of its own, so that signalling its group cannot reach the student's
 * shell, and every signal at its default, whatever the runner inherited. */
static _Noreturn void become_test(char *const *command, int output, int channel)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && dup2(channel, CHANNEL_DESCRIPTOR) >= 0 &&
        setsid() >= 0) {
        seccomp_shield_ancestors();
        execv(command[0], command);
    }
    warn("cannot start %s", command[0]);
    _exit(1);
}

bool launch_test(const struct options *options, const struct test *test, struct launched *launched)
{
    uint64_t secrets[2];
    int output[2];
    int channel[2];
    if (getrandom(secrets, sizeof secrets, 0) < 0 || pipe2(output, O_CLOEXEC) != 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0)
        return false;
    *launched = (struct launched){.output = output[0], .channel = channel[0]};
    snprintf(launched->token, sizeof launched->token, "%016" PRIx64, secrets[0]);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    fcntl(channel[0], F_SETFL, O_NONBLOCK);
    fix_surroundings(launched->token, secrets[1] << 1 | test->is_decoy);

    char *launcher = text_format("%s/launch-%s", options->harness, test->checker);
    char *seed = options->seed == NO_SEED ? NULL : text_format("%ld", options->seed);
    char *program = options_program(options, test);
    char *const command[] = {launcher, program, test->name, seed, NULL};
    launched->through_launcher = access(launcher, F_OK) == 0;
    launched->process = fork();
    if (launched->process == 0)
        become_test(command + !launched->through_launcher, output[1], channel[1]);
    const int error = errno;
    free(launcher);
    free(seed);
    free(program);
    close(output[1]);
    close(channel[1]);
    errno = error;
    return launched->process > 0;
}
