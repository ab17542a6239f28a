/* Clocks for benchmarks. */
#include "timing.h"

#include <err.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_RUNS = 99,
    PATIENCE_SECONDS = 60
};

static double read_clock(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        err(1, "cannot read the clock");
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double timing_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double timing_median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void give_up(int signal_number)
{
    static const char message[] = "\nOne run has taken a minute. Does `make test` pass?\n";
    (void)signal_number;
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

struct timing timing_measure(void (*work)(void *), void *argument, int runs)
{
    if (runs < 1 || runs > MOST_RUNS)
        errx(1, "timing_measure: %d runs asked for, but it takes 1 to %d", runs, MOST_RUNS);

    /* Run 0 pays for page faults and cold caches, and is left out of the result. */
    double wall[MOST_RUNS + 1];
    double cpu[MOST_RUNS + 1];
    signal(SIGALRM, give_up);
    for (int run = 0; run <= runs; run++) {
        alarm(PATIENCE_SECONDS);
        const double cpu_start = read_clock(CLOCK_PROCESS_CPUTIME_ID);
        const double start = timing_now();
        work(argument);
        wall[run] = timing_now() - start;
        cpu[run] = read_clock(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
    }
    alarm(0);

    const double median = timing_median(wall + 1, runs);
    return (struct timing){median, wall[1], wall[runs], timing_median(cpu + 1, runs)};
}

int timing_cores(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return (int)sysconf(_SC_NPROCESSORS_ONLN);
    return CPU_COUNT(&allowed);
}
