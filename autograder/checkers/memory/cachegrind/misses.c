/* misses.h. Cachegrind writes its counts only when a process ends, but a child inherits them. So
 * one child ends just before the work and one just after, and the work's counts are the difference.
 */
#include "checkers/core/harness/harness.h"
#include "lib/channel.h"
#include "lib/crashes.h"
#include "predictors.h"
#include "profile.h"

#include <alloca.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WAY_BYTES = LAST_CACHE_BYTES / SIMULATED_WAYS,
    FILLER_BYTES = 2 * LAST_CACHE_BYTES
};

static volatile char *filler;

static _Noreturn void give_up(const char *why)
{
    char *text = text_format("Cachegrind's counts could not be taken: %s.\n", why);
    channel_send(RECORD_DOUBT, "");
    channel_report(FINDING_LIMIT, text);
    fputs(text, stderr);
    _exit(1);
}

static void write_counts(void)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        give_up(strerror(errno));
    if (crashes_was_killed(status))
        raise(WTERMSIG(status));
}

/* In one call, which Cachegrind does not count. The memory lasts as long as the test. */
static char *read_counts(const char *path)
{
    struct stat status;
    const int file = open(path, O_RDONLY);
    if (file < 0 && errno == ENOENT)
        give_up("your code closed a file descriptor that it had not opened");
    if (file < 0 || fstat(file, &status) != 0)
        give_up(strerror(errno));
    char *output = mmap(NULL, (size_t)status.st_size + 1, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (output == MAP_FAILED || read(file, output, (size_t)status.st_size) < 0)
        give_up(strerror(errno));
    close(file);
    return output;
}

/* Every set gets more new lines than it has ways. */
static void empty_caches(void)
{
    for (size_t i = 0; i < FILLER_BYTES; i += SIMULATED_LINE_BYTES)
        filler[i] = 1;
}

/* Where the stack starts depends on the environment, so it is moved to a fixed place in the caches.
 */
__attribute__((noinline)) static void call_aligned(void (*work)(void *), void *argument)
{
    const char *gap = alloca((uintptr_t)__builtin_frame_address(0) % WAY_BYTES + 1);
    __asm__ volatile("" : : "r"(gap) : "memory");
    predictors_reset();
    empty_caches();
    work(argument);
    __asm__ volatile("" : : "r"(gap) : "memory");
}

struct cache_counts cachegrind_count(void (*work)(void *), void *argument)
{
    const char *path = getenv(PROFILE_VARIABLE);
    profile_clear();
    if (!path && harness_is_alone()) {
        fputs("Nothing is counted without Cachegrind.\n", stderr);
        work(argument);
        return (struct cache_counts){0};
    }
    if (!path)
        give_up(PROFILE_VARIABLE " is not set");

    if (!filler)
        filler = cachegrind_array(FILLER_BYTES);
    write_counts();
    char *before = read_counts(path);
    call_aligned(work, argument);
    write_counts();
    if (!profile_add(read_counts(path), 1) || !profile_add(before, -1))
        give_up("its output is not in the form expected");
    struct cache_counts total;
    if (!profile_total(&total))
        give_up("it knows no function of yours");
    return total;
}
