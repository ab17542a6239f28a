/* misses.h. Cachegrind writes its counts only when a process ends, but a child inherits them. So
 * one child ends just before the work and one just after, and the work's counts are the difference.
 */
#include "checkers/core/harness/harness.h"
#include "history.h"
#include "lib/channel.h"
#include "lib/crashes.h"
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
    FILLER_BYTES = 2 * LAST_CACHE_BYTES,
    /* Taking the counts runs a little of the C library, by an amount that varies. */
    LIBRARY_NOISE = 50000,
    MAX_FUNCTIONS_SHOWN = 6
};

static struct profile latest;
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
    history_erase();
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

static int by_instructions(const void *left, const void *right)
{
    const struct profile_function *one = left;
    const struct profile_function *other = right;
    const long difference = other->counts.instructions - one->counts.instructions;
    return difference != 0 ? (difference > 0) - (difference < 0) : strcmp(one->name, other->name);
}

static struct cache_counts latest_total(void)
{
    struct cache_counts total = latest.library;
    for (size_t i = 0; i < latest.function_count; i++)
        profile_add_counts(&total, &latest.functions[i].counts, 1);
    return total;
}

struct cache_counts cachegrind_count(void (*work)(void *), void *argument)
{
    const char *path = getenv(PROFILE_VARIABLE);
    profile_free(&latest);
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
    if (!profile_add(&latest, read_counts(path), 1) || !profile_add(&latest, before, -1))
        give_up("its output is not in the form expected");

    if (latest.function_count == 0)
        give_up("it knows no function of yours");
    if (latest.library.instructions < LIBRARY_NOISE)
        latest.library = (struct cache_counts){0};
    return latest_total();
}

static long misses_of(const struct cache_counts *counts)
{
    return counts->first_misses;
}

static long branches_of(const struct cache_counts *counts)
{
    return counts->branches;
}

static long mispredictions_of(const struct cache_counts *counts)
{
    return counts->mispredicted;
}

/* Names the student's line for which measure is greatest, if it is above 0 for any. */
static void add_worst_line(struct text *text, const char *what,
                           long (*measure)(const struct cache_counts *))
{
    const struct profile_line *worst = NULL;
    for (size_t i = 0; i < latest.line_count; i++)
        if (measure(&latest.lines[i].counts) > (worst ? measure(&worst->counts) : 0))
            worst = &latest.lines[i];
    if (worst) {
        text_printf(text, "\nThe line that %s, %ld times, is\n  ", what, measure(&worst->counts));
        place_add_line(text, &worst->place);
        text->bytes[--text->length] = '\0';
    }
}

static void add_row(struct text *text, const char *name, const struct cache_counts *counts,
                    bool with_misses)
{
    if (counts->instructions <= 0)
        return;
    text_printf(text, "\n  %-22.22s %12ld %10ld %10ld", name, counts->instructions,
                counts->branches, counts->reads + counts->writes);
    if (with_misses)
        text_printf(text, " %11ld %10ld", counts->first_misses, counts->last_misses);
    else
        text_printf(text, " %13ld", counts->mispredicted);
}

/* Starts the text afresh, with a table of the latest counts. */
static void start_picture(struct text *text, bool with_misses)
{
    text_free(text);
    text_printf(text, "  %-22s %12s %10s %10s%s", "function", "instructions", "branches",
                "accesses", with_misses ? "   L1 misses  L2 misses" : "  mispredicted");
    qsort(latest.functions, latest.function_count, sizeof *latest.functions,
          with_misses ? by_misses : by_instructions);
    for (size_t i = 0; i < latest.function_count && i < MAX_FUNCTIONS_SHOWN; i++)
        add_row(text, latest.functions[i].name, &latest.functions[i].counts, with_misses);
    add_row(text, "(the C library)", &latest.library, with_misses);
}

const char *cachegrind_picture(void)
{
    static struct text text;
    start_picture(&text, true);
    add_worst_line(&text, "misses most in L1", misses_of);
    return text_string(&text);
}

const char *cachegrind_branch_picture(void)
{
    static struct text text;
    start_picture(&text, false);
    const struct cache_counts total = latest_total();
    if (total.mispredicted > total.branches / 10)
        add_worst_line(&text, "is mispredicted most", mispredictions_of);
    else
        add_worst_line(&text, "branches most", branches_of);
    return text_string(&text);
}
