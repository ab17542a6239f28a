/* Clocks, sleeps and yields. */
#include "virtual_time.h"

#include "fault.h"
#include "progress.h"
#include "scheduler.h"

#include <sched.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    BILLION = 1000000000,
    READING_NANOSECONDS = 1000
};

/* Every schedule starts at this moment, in 2020. No sleep lasts longer than it took to get there.
 */
static const int64_t start_seconds = 1600000000;

static int64_t nanoseconds(int64_t seconds, long fraction)
{
    if (fraction < 0 || fraction >= BILLION)
        fault_misuse("with tv_nsec = %ld, which is not from 0 to 999,999,999.", fraction);
    return seconds < 0 ? 0
                       : (seconds < start_seconds ? seconds : start_seconds) * BILLION + fraction;
}

int64_t virtual_time_deadline(const struct timespec *moment)
{
    return nanoseconds(moment->tv_sec - start_seconds, moment->tv_nsec);
}

static void idle_step(const char *cell)
{
    model.self->counts.naps_holding += model.self->locks_held > 0;
    scheduler_step(cell, NULL);
}

static int nap(int64_t length)
{
    idle_step("naps");
    if (length < NEVER - model.now)
        scheduler_sleep(WAIT_TIME, NULL, model.now + length);
    return 0;
}

REPLACE(unsigned, sleep, unsigned seconds)
{
    ENTER("sleep");
    return (unsigned)nap(nanoseconds(seconds, 0));
}

REPLACE(int, usleep, useconds_t microseconds)
{
    ENTER("usleep");
    return nap((int64_t)microseconds * 1000);
}

REPLACE(int, nanosleep, const struct timespec *length, struct timespec *left)
{
    ENTER("nanosleep");
    (void)left;
    return nap(nanoseconds(length->tv_sec, length->tv_nsec));
}

REPLACE(int, clock_nanosleep, clockid_t clock, int flags, const struct timespec *time,
        struct timespec *left)
{
    ENTER("clock_nanosleep");
    (void)clock;
    (void)left;
    return nap(flags & TIMER_ABSTIME ? virtual_time_deadline(time) - model.now
                                     : nanoseconds(time->tv_sec, time->tv_nsec));
}

REPLACE(int, sched_yield, void)
{
    ENTER("sched_yield");
    idle_step("yields");
    return 0;
}

/* Time passes ever faster while nothing else happens, so that a loop that watches the clock ends.
 */
static struct timespec read_clock(const void *return_address, const void *frame)
{
    if (model.self) {
        model_enter("a clock", return_address, frame)->looping.noise++;
        scheduler_step(NULL, NULL);
        model.now += READING_NANOSECONDS * (int64_t)(1 + model.steps - progress_last_news());
    }
    return (struct timespec){start_seconds + model.now / BILLION, model.now % BILLION};
}

#define READ_CLOCK() read_clock(CALLER, __builtin_dwarf_cfa())

REPLACE(int, clock_gettime, clockid_t clock, struct timespec *now)
{
    (void)clock;
    *now = READ_CLOCK();
    return 0;
}

REPLACE(int, timespec_get, struct timespec *now, int base)
{
    *now = READ_CLOCK();
    return base;
}

REPLACE(int, gettimeofday, struct timeval *now, void *zone)
{
    (void)zone;
    const struct timespec precise = READ_CLOCK();
    *now = (struct timeval){precise.tv_sec, precise.tv_nsec / 1000};
    return 0;
}

REPLACE(time_t, time, time_t *copy)
{
    const time_t now = READ_CLOCK().tv_sec;
    if (copy)
        *copy = now;
    return now;
}

REPLACE(clock_t, clock, void)
{
    READ_CLOCK();
    return model.now / (BILLION / CLOCKS_PER_SEC);
}
