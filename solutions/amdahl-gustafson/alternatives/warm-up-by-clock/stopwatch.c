/* Times a job on the monotonic clock, after a warm-up that is measured from its start. */
#include "stopwatch.h"

#include <stdlib.h>
#include <time.h>

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

struct summary stopwatch_measure(const struct job *job, double warm_seconds, int runs)
{
    double began = now();
    do {
        job->prepare(job->data);
        job->run(job->data);
    } while (now() - began < warm_seconds);

    double times[1000];
    for (int i = 0; i < runs; i++) {
        job->prepare(job->data);
        double start = now();
        job->run(job->data);
        times[i] = now() - start;
    }
    qsort(times, runs, sizeof *times, compare);

    struct summary summary = {times[runs / 2], times[0], times[runs - 1]};
    if (runs % 2 == 0)
        summary.median = (times[runs / 2 - 1] + times[runs / 2]) / 2;
    return summary;
}
