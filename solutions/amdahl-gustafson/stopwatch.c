/* Times a job: by the wall clock, warm, many times, and without its preparation. */
#include "stopwatch.h"

#include <err.h>
#include <stdlib.h>
#include <time.h>

/* Processor time adds up all threads and leaves out waiting. The time of day can be set back. */
static double now(void)
{
    struct timespec moment;
    if (clock_gettime(CLOCK_MONOTONIC, &moment) != 0)
        err(1, "cannot read the clock");
    return (double)moment.tv_sec + (double)moment.tv_nsec / 1e9;
}

static double time_one_run(const struct job *job)
{
    job->prepare(job->data);
    const double start = now();
    job->run(job->data);
    return now() - start;
}

/* A difference of doubles would be cut to 0 on its way to an int. */
static int shorter_first(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

struct summary stopwatch_measure(const struct job *job, double warm_seconds, int runs)
{
    /* One run fills the caches, but a short one is over before the cores reach full speed. */
    double warmed = time_one_run(job);
    while (warmed < warm_seconds)
        warmed += time_one_run(job);

    double seconds[runs];
    for (int i = 0; i < runs; i++)
        seconds[i] = time_one_run(job);

    /* One interrupted run drags a mean along, but not a median. */
    qsort(seconds, (size_t)runs, sizeof *seconds, shorter_first);
    return (struct summary){.median = (seconds[(runs - 1) / 2] + seconds[runs / 2]) / 2,
                            .fastest = seconds[0],
                            .slowest = seconds[runs - 1]};
}
