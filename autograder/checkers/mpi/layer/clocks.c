/* Sleeps and clocks. Ranks take turns, so a sleep would only hold up the others. It passes at once,
 * and this rank's clocks jump. */
#include "calls.h"
#include "checkers/hooks.h"
#include "polls.h"

#include <sys/time.h>
#include <time.h>

enum {
    MILLION = 1000000,
    BILLION = 1000000000
};

static int64_t slept_nanoseconds;

static int64_t nanoseconds(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    polls_note_clock();
    return (int64_t)now.tv_sec * BILLION + now.tv_nsec + slept_nanoseconds;
}

double MPI_Wtime(void)
{
    return (double)nanoseconds(CLOCK_MONOTONIC) / BILLION;
}

HOOK(int, wrapped_clock_gettime, clockid_t clock, struct timespec *result)
{
    const int64_t now = nanoseconds(clock);
    *result = (struct timespec){now / BILLION, now % BILLION};
    return 0;
}

HOOK(int, wrapped_gettimeofday, struct timeval *result, const void *zone)
{
    (void)zone;
    const int64_t now = nanoseconds(CLOCK_REALTIME) / 1000;
    *result = (struct timeval){now / MILLION, now % MILLION};
    return 0;
}

HOOK(time_t, wrapped_time, time_t *result)
{
    const time_t now = nanoseconds(CLOCK_REALTIME) / BILLION;
    return result ? *result = now : now;
}

HOOK(clock_t, wrapped_clock, void)
{
    polls_note_clock();
    return clock();
}

HOOK(unsigned, wrapped_sleep, unsigned seconds)
{
    slept_nanoseconds += (int64_t)seconds * BILLION;
    return 0;
}

HOOK(int, wrapped_usleep, unsigned microseconds)
{
    slept_nanoseconds += (int64_t)microseconds * 1000;
    return 0;
}

HOOK(int, wrapped_nanosleep, const struct timespec *wanted, const struct timespec *left)
{
    (void)left;
    slept_nanoseconds += (int64_t)wanted->tv_sec * BILLION + wanted->tv_nsec;
    return 0;
}
