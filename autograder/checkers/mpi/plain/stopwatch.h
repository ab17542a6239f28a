/* Timing for an MPI lab's bench.c. */
#ifndef LABKIT_STOPWATCH_H
#define LABKIT_STOPWATCH_H

#include "timing.h"

#include <mpi.h>

enum {
    STOPWATCH_MOST_RUNS = 99
};

/* All ranks call it. Returns the seconds that the slowest takes for one call of work(argument),
 * averaged over `calls` in a row. */
static inline double stopwatch_once(void (*work)(void *), void *argument, int calls)
{
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (int call = 0; call < calls; call++)
        work(argument);
    double seconds = (MPI_Wtime() - start) / calls;
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return seconds;
}

/* The median of `runs` of those, after one to warm up. */
static inline double stopwatch_median(void (*work)(void *), void *argument, int calls, int runs)
{
    double seconds[STOPWATCH_MOST_RUNS];
    stopwatch_once(work, argument, calls);
    for (int run = 0; run < runs; run++)
        seconds[run] = stopwatch_once(work, argument, calls);
    return timing_median(seconds, runs);
}

#endif
