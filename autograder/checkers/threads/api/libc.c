/* C library functions that the model has to see: those that touch memory on the program's behalf,
 * and those whose hidden state would differ from one run to the next. All others are called as they
 * are. */
#include "accesses.h"
#include "checkers/core/libc/allocator.h"
#include "checkers/threads/scheduler/strategy.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Above the largest id that Linux gives out, so that no signal sent to it can reach anything. */
enum {
    IMAGINARY_PROCESS = 5000000
};

static void *copy(void *to, const void *from, size_t size, const void *caller)
{
    accesses_check_plain(from, size, ACCESS_READ, caller);
    accesses_check_plain(to, size, ACCESS_WRITE, caller);
    return memmove(to, from, size);
}

REPLACE(int, memcmp, const void *left, const void *right, size_t size)
{
    accesses_check_plain(left, size, ACCESS_READ, CALLER);
    accesses_check_plain(right, size, ACCESS_READ, CALLER);
    return memcmp(left, right, size);
}

REPLACE(size_t, strlen, const char *string)
{
    const size_t length = strlen(string);
    accesses_check_plain(string, length + 1, ACCESS_READ, CALLER);
    return length;
}

REPLACE(char *, strcpy, char *to, const char *from)
{
    return copy(to, from, strlen(from) + 1, CALLER);
}

REPLACE(char *, strncpy, char *to, const char *from, size_t size)
{
    const size_t length = strnlen(from, size);
    accesses_check_plain(to + length, size - length, ACCESS_WRITE, CALLER);
    memset(to + length, 0, size - length);
    return copy(to, from, length, CALLER);
}

REPLACE(char *, strcat, char *to, const char *from)
{
    copy(to + strlen(to), from, strlen(from) + 1, CALLER);
    return to;
}

REPLACE(char *, strdup, const char *string)
{
    const size_t size = strlen(string) + 1;
    accesses_check_plain(string, size, ACCESS_READ, CALLER);
    return memcpy(heap_allocate(size, 0, false, CALLER), string, size);
}

REPLACE(int, strcmp, const char *left, const char *right)
{
    size_t same = 0;
    while (left[same] != '\0' && left[same] == right[same])
        same++;
    accesses_check_plain(left, same + 1, ACCESS_READ, CALLER);
    accesses_check_plain(right, same + 1, ACCESS_READ, CALLER);
    return strcmp(left, right);
}

/* The C library would pass a buffer from this heap to its own realloc. */
static ssize_t read_line(char **line, size_t *room, int delimiter, FILE *file, const void *caller)
{
    char *fresh = NULL;
    size_t fresh_room = 0;
    const ssize_t length = getdelim(&fresh, &fresh_room, delimiter, file);
    if (length >= 0 && (!*line || *room <= (size_t)length)) {
        *room = (size_t)length + 1;
        *line = heap_reallocate(*line, *room, caller);
    }
    if (length >= 0 && *line)
        memcpy(*line, fresh, (size_t)length + 1);
    free(fresh);
    return length;
}

REPLACE(ssize_t, getdelim, char **line, size_t *room, int delimiter, FILE *file)
{
    return read_line(line, room, delimiter, file, CALLER);
}

REPLACE(ssize_t, getline, char **line, size_t *room, FILE *file)
{
    return read_line(line, room, '\n', file, CALLER);
}

/* Until the program seeds the real generator, each schedule gives it a seed of its own. */
static bool seeded;

static long draw(void)
{
    if (model.self && !seeded)
        srandom(strategy_chance(RAND_MAX));
    if (model.self) {
        seeded = true;
        model.self->looping.hidden_inputs++;
    }
    return random();
}

REPLACE(int, rand, void)
{
    return (int)draw();
}

REPLACE(int, rand_r, unsigned *state)
{
    accesses_check_plain(state, sizeof *state, ACCESS_WRITE, CALLER);
    return rand_r(state);
}

REPLACE(long, random, void)
{
    return draw();
}
SAME_HOOK(wrapped_lrand48, wrapped_random);

REPLACE(double, drand48, void)
{
    return (double)draw() / ((double)RAND_MAX + 1);
}

REPLACE(void, srand, unsigned seed)
{
    seeded = model.self != NULL;
    srandom(seed);
}
SAME_HOOK(wrapped_srandom, wrapped_srand);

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
