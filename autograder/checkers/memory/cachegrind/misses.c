/* misses.h. Cachegrind writes its counts only when a process ends, but a child inherits them. So
 * one child ends just before the work and one just after, and the work's counts are the difference.
 */
#include "profile.h"
#include "runner/harness/harness.h"
#include "runner/support/channel.h"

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
    FILLER_BYTES = 2 * LAST_CACHE_BYTES,
    /* Taking the counts runs a little of the C library, by an amount that varies. */
    LIBRARY_NOISE = 50000,
    MOST_FUNCTIONS_SHOWN = 6
};

static struct profile latest;
static volatile char *filler;

static _Noreturn void give_up(const char *why)
{
    char *text = text_format("Cachegrind's counts could not be taken: %s.\n", why);
    channel_send(RECORD_FAILED, text);
    fputs(text, stderr);
    _exit(1);
}

static void write_counts(void)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    if (child < 0 || waitpid(child, NULL, 0) != child)
        give_up(strerror(errno));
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
    empty_caches();
    work(argument);
    __asm__ volatile("" : : "r"(gap) : "memory");
}

static int by_misses(const void *left, const void *right)
{
    const struct profile_function *one = left;
    const struct profile_function *other = right;
    const long difference = other->counts.first_misses - one->counts.first_misses;
    return difference != 0 ? (difference > 0) - (difference < 0) : strcmp(one->name, other->name);
}

struct cache_counts cachegrind_count(void (*work)(void *), void *argument)
{
    struct cache_counts total = {0};
    const char *path = getenv(PROFILE_VARIABLE);
    profile_free(&latest);
    if (!path && harness_is_alone()) {
        fputs("Nothing is counted without Cachegrind.\n", stderr);
        work(argument);
        return total;
    }
    if (!path)
        give_up(PROFILE_VARIABLE " is not set");

    if (!filler)
        filler = cachegrind_array(FILLER_BYTES);
    write_counts();
    char *before = read_counts(path);
    call_aligned(work, argument);
    write_counts();
    if (!profile_add(&latest, read_counts(path), 1) || !profile_add(&latest, before, -1))
        give_up("its output is not in the form expected");

    if (latest.function_count == 0)
        give_up("it knows no function of yours");
    if (latest.library.instructions < LIBRARY_NOISE)
        latest.library = (struct cache_counts){0};
    total = latest.library;
    qsort(latest.functions, latest.function_count, sizeof *latest.functions, by_misses);
    for (size_t i = 0; i < latest.function_count; i++)
        profile_add_counts(&total, &latest.functions[i].counts, 1);
    return total;
}

static void add_row(struct text *text, const char *name, const struct cache_counts *counts)
{
    if (counts->instructions > 0)
        text_printf(text, "\n  %-22.22s %12ld %10ld %10ld %11ld %10ld", name, counts->instructions,
                    counts->branches, counts->reads + counts->writes, counts->first_misses,
                    counts->last_misses);
}

const char *cachegrind_picture(void)
{
    static struct text text;
    text_free(&text);
    text_printf(&text, "  %-22s %12s %10s %10s %11s %10s", "function", "instructions", "branches",
                "accesses", "L1 misses", "L2 misses");
    for (size_t i = 0; i < latest.function_count && i < MOST_FUNCTIONS_SHOWN; i++)
        add_row(&text, latest.functions[i].name, &latest.functions[i].counts);
    add_row(&text, "(the C library)", &latest.library);

    const struct profile_line *worst = NULL;
    for (size_t i = 0; i < latest.line_count; i++)
        if (latest.lines[i].misses > (worst ? worst->misses : 0))
            worst = &latest.lines[i];
    if (worst) {
        text_printf(&text, "\nThe line that misses most in L1, %ld times, is\n  ", worst->misses);
        place_add_line(&text, &worst->place);
        text.bytes[--text.length] = '\0';
    }
    return text_string(&text);
}
