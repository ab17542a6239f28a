/* C library functions that the model has to see: those that touch memory on the program's behalf,
 * and those whose hidden state would differ from one run to the next. All others are called as they
 * are. */
#include "races.h"
#include "strategy.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Above the largest id that Linux gives out, so that no signal sent to it can reach anything. */
enum {
    IMAGINARY_PROCESS = 5000000
};

static void *copy(void *to, const void *from, size_t size, const void *caller)
{
    races_plain_access(from, size, ACCESS_READ, caller);
    races_plain_access(to, size, ACCESS_WRITE, caller);
    return memmove(to, from, size);
}

REPLACE(int, memcmp, const void *left, const void *right, size_t size)
{
    races_plain_access(left, size, ACCESS_READ, CALLER);
    races_plain_access(right, size, ACCESS_READ, CALLER);
    return memcmp(left, right, size);
}

REPLACE(size_t, strlen, const char *string)
{
    const size_t length = strlen(string);
    races_plain_access(string, length + 1, ACCESS_READ, CALLER);
    return length;
}

REPLACE(char *, strcpy, char *to, const char *from)
{
    return copy(to, from, strlen(from) + 1, CALLER);
}

REPLACE(char *, strncpy, char *to, const char *from, size_t size)
{
    const size_t length = strnlen(from, size);
    races_plain_access(to + length, size - length, ACCESS_WRITE, CALLER);
    memset(to + length, 0, size - length);
    return copy(to, from, length, CALLER);
}

REPLACE(char *, strcat, char *to, const char *from)
{
    copy(to + strlen(to), from, strlen(from) + 1, CALLER);
    return to;
}

REPLACE(int, strcmp, const char *left, const char *right)
{
    size_t same = 0;
    while (left[same] != '\0' && left[same] == right[same])
        same++;
    races_plain_access(left, same + 1, ACCESS_READ, CALLER);
    races_plain_access(right, same + 1, ACCESS_READ, CALLER);
    return strcmp(left, right);
}

/* Until the program seeds the real generator, each schedule gives it a seed of its own. */
static bool seeded;

static long draw(void)
{
    if (model.self && !seeded)
        srandom(strategy_chance(RAND_MAX));
    if (model.self) {
        seeded = true;
        model.self->looping.noise++;
    }
    return random();
}

REPLACE(int, rand, void)
{
    return (int)draw();
}

REPLACE(int, rand_r, unsigned *state)
{
    races_plain_access(state, sizeof *state, ACCESS_WRITE, CALLER);
    return rand_r(state);
}

REPLACE(long, random, void)
{
    return draw();
}

REPLACE(long, lrand48, void)
{
    return draw();
}

REPLACE(double, drand48, void)
{
    return (double)draw() / ((double)RAND_MAX + 1);
}

REPLACE(void, srand, unsigned seed)
{
    seeded = model.self != NULL;
    srandom(seed);
}

REPLACE(void, srandom, unsigned seed)
{
    wrapped_srand(seed);
}

REPLACE(void, srand48, long seed)
{
    wrapped_srand((unsigned)seed);
}

/* Programs seed their generators with these, so they must not differ between runs. */
REPLACE(pid_t, getpid, void)
{
    return IMAGINARY_PROCESS;
}

REPLACE(pid_t, gettid, void)
{
    return IMAGINARY_PROCESS + (model.self ? (pid_t)model.self->id : 0);
}

REPLACE(long, syscall, long number, ...)
{
    if (number == SYS_gettid)
        return wrapped_gettid();
    const struct thread *self = ENTER("syscall");
    fault_raise(
        FINDING_LIMIT,
        "The checker does not model %s, which is called at %s.\nUse a mutex, a semaphore or "
        "a condition variable to wait, and the C library for the rest.\n",
        number == SYS_futex ? "the futex system call" : "syscall", mark_site(self->site));
}
