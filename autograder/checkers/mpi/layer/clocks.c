/* Sleeps and clocks. Ranks take turns, so real time would mean nothing, and would make runs differ.
 * A rank's clock moves by a tick at each look, and jumps over a sleep. */
#include "calls.h"
#include "checkers/core/hooks.h"
#include "polls.h"

#include <sys/time.h>
#include <time.h>

enum {
    MILLION = 1000000,
    BILLION = 1000000000,
    TICK_NANOSECONDS = MILLION
};

static int64_t elapsed_nanoseconds;

static int64_t nanoseconds(void)
{
    polls_note_change();
    return elapsed_nanoseconds += TICK_NANOSECONDS;
}

double MPI_Wtime(void)
{
    return (double)nanoseconds() / BILLION;
}

HOOK(int, wrapped_clock_gettime, clockid_t clock, struct timespec *result)
{
    (void)clock;
    const int64_t now = nanoseconds();
    *result = (struct timespec){now / BILLION, now % BILLION};
    return 0;
}

HOOK(int, wrapped_gettimeofday, struct timeval *result, const void *zone)
{
    (void)zone;
    const int64_t now = nanoseconds() / 1000;
    *result = (struct timeval){now / MILLION, now % MILLION};
    return 0;
}

HOOK(time_t, wrapped_time, time_t *result)
{
    const time_t now = nanoseconds() / BILLION;
    return result ? *result = now : now;
}

HOOK(clock_t, wrapped_clock, void)
{
    return nanoseconds() / (BILLION / CLOCKS_PER_SEC);
}

HOOK(unsigned, wrapped_sleep, unsigned seconds)
{
    elapsed_nanoseconds += (int64_t)seconds * BILLION;
    return 0;
}

HOOK(int, wrapped_usleep, unsigned microseconds)
{
    elapsed_nanoseconds += (int64_t)microseconds * 1000;
    return 0;
}

HOOK(int, wrapped_nanosleep, const struct timespec *wanted, const struct timespec *left)
{
    (void)left;
    elapsed_nanoseconds += (int64_t)wanted->tv_sec * BILLION + wanted->tv_nsec;
    return 0;
}
