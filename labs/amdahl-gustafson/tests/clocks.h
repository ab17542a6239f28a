/* A simulated machine behind the real names of the clocks. The linker prefers a program's own
 * definition to a library's, so the student's calls arrive here. No real time passes. */
#ifndef CLOCKS_H
#define CLOCKS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

static const int64_t second = 1000000000;

/* In nanoseconds. */
static struct {
    int64_t wall;
    int64_t process; /* Processor time of all threads. */
    int64_t thread;  /* Processor time of the calling thread. */
    bool processor_time_read;
} machine = {.wall = 864000999000000, .process = 2000000, .thread = 2000000};

/* Lets time pass, during which that many threads work. With none, the caller sleeps. */
static void machine_pass(int64_t nanoseconds, int threads)
{
    machine.wall += nanoseconds;
    machine.process += threads * nanoseconds;
    machine.thread += threads > 0 ? nanoseconds : 0;
}

/* Reading a clock takes a moment, so a loop that only watches one still ends. */
static int64_t machine_read(clockid_t which)
{
    const int64_t booted = 1700000000 * second;
    const int64_t coarse_tick = 4000000;
    machine_pass(20, 1);
    switch (which) {
    case CLOCK_PROCESS_CPUTIME_ID:
    case CLOCK_THREAD_CPUTIME_ID:
        machine.processor_time_read = true;
        return which == CLOCK_THREAD_CPUTIME_ID ? machine.thread : machine.process;
    case CLOCK_REALTIME:
    case CLOCK_TAI:
        return booted + machine.wall;
    case CLOCK_REALTIME_COARSE:
        return booted + machine.wall - machine.wall % coarse_tick;
    case CLOCK_MONOTONIC_COARSE:
        return machine.wall - machine.wall % coarse_tick;
    default:
        return machine.wall;
    }
}

static struct timeval as_timeval(int64_t nanoseconds)
{
    return (struct timeval){nanoseconds / second, nanoseconds % second / 1000};
}

/* The C library's names for these parameters are reserved. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t which, struct timespec *now)
{
    const int64_t nanoseconds = machine_read(which);
    *now = (struct timespec){nanoseconds / second, nanoseconds % second};
    return 0;
}

int timespec_get(struct timespec *now, int base)
{
    clock_gettime(base == TIME_UTC ? CLOCK_REALTIME : CLOCK_MONOTONIC, now);
    return base;
}

int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
    (void)zone;
    *now = as_timeval(machine_read(CLOCK_REALTIME));
    return 0;
}

time_t time(time_t *copy)
{
    const time_t now = machine_read(CLOCK_REALTIME) / second;
    if (copy)
        *copy = now;
    return now;
}

clock_t clock(void)
{
    return machine_read(CLOCK_PROCESS_CPUTIME_ID) / (second / CLOCKS_PER_SEC);
}

clock_t times(struct tms *used)
{
    const int64_t tick = second / sysconf(_SC_CLK_TCK);
    if (used)
        *used = (struct tms){.tms_utime = machine.process / tick};
    return machine_read(CLOCK_MONOTONIC) / tick;
}

int getrusage(__rusage_who_t who, struct rusage *usage)
{
    const clockid_t which =
        who == RUSAGE_THREAD ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID;
    *usage = (struct rusage){.ru_utime = as_timeval(machine_read(which))};
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* Declared here because clang may be installed without omp.h. */
double omp_get_wtime(void);

double omp_get_wtime(void)
{
    return (double)machine_read(CLOCK_MONOTONIC) / (double)second;
}

#endif
