/* misses.h. Cachegrind writes its counts only when a process ends, but a child inherits them. So
 * one child ends just before the work and one just after, and the work's counts are the difference.
 */
#include "checkers/core/harness/harness.h"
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

/* The C library takes other paths with another environment or process number, and Cachegrind cannot
 * be asked to forget them. So every entry of its predictors' tables is overwritten. An entry is
 * chosen by the low bits of an instruction's address, which only assembly can place. Copies of a
 * piece of code reach every entry if it has an odd length: in bytes, or on AArch64 in words.
 *
 * For conditional branches there is a two-bit counter for each of 128 addresses and each outcome of
 * the last 7 branches. Three branches the same way settle a counter: hence 7 + 3 * 128. */
#define EACH_BRANCH ".rept 391\n"

/* For jumps there is the last target for each of 512 addresses. These are a cache line long and a
 * little more, so together they also fill the instruction cache. */
#define EACH_JUMP ".rept 640\n"

#define INLINED __attribute__((always_inline)) static inline

#if defined __x86_64__

INLINED void branch_by(uint32_t bits)
{
    __asm__ volatile(EACH_BRANCH "roll %0; jc 1f; nop; 1:\n.endr" : "+a"(bits) : : "cc");
}

INLINED void jump_through_code(void)
{
    __asm__ volatile("leaq 1f(%%rip), %%rax\n" EACH_JUMP
                     "1: addq $65, %%rax; jmp *%%rax; .skip 59\n.endr"
                     :
                     :
                     : "rax", "cc");
}

#elif defined __aarch64__

INLINED void branch_by(uint32_t bits)
{
    __asm__ volatile(EACH_BRANCH "ror %w0, %w0, 1; tbz %w0, 0, 1f; nop; 1:\n.endr" : "+r"(bits));
}

INLINED void jump_through_code(void)
{
    __asm__ volatile("adr x9, 1f\n" EACH_JUMP "1: add x9, x9, 68; br x9; .skip 60\n.endr"
                     :
                     :
                     : "x9");
}

#else /* Elsewhere the past stays, and may change a count by a few. */

INLINED void branch_by(uint32_t bits)
{
    (void)bits;
}

INLINED void jump_through_code(void)
{
}

#endif

/* Leaves both branch predictors and the instruction cache in a state that does not depend on the
 * past. A real processor may refuse its jumps. profile.c leaves it out of the counts by its name.
 */
__attribute__((noinline)) static void reset_predictors(void)
{
    /* Outcomes repeat after 8 branches, so all three at one address follow the same 7 and go the
     * same way. Any 7 bits of the bytes with even parity take every value. */
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++)
        if (!__builtin_parity(byte))
            branch_by(byte * (UINT32_MAX / UINT8_MAX));
    jump_through_code();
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
    reset_predictors();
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
