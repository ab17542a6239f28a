/* Speedup, cost and efficiency, and the laws of Amdahl and Gustafson. */
#include "laws.h"

#include <math.h>

struct rating rate_run(const long *serial_ms, int serial_count, long parallel_ms, int threads)
{
    /* TODO(task 1): choose the baseline, then work out the three figures. */
    (void)serial_ms, (void)serial_count, (void)parallel_ms, (void)threads;
    return (struct rating){.speedup = 0, .cost = 0, .efficiency = 0};
}

double amdahl_speedup(double serial_share, int threads)
{
    /* TODO(task 1): let the run on one thread take 1. How long does this one take? */
    (void)serial_share, (void)threads;
    return 0;
}

double gustafson_speedup(double scaled_share, int threads)
{
    /* TODO(task 1): let this run take 1. How long would one thread take? */
    (void)scaled_share, (void)threads;
    return 0;
}

double karp_flatt(double speedup, int threads)
{
    /* TODO(task 1): solve Amdahl's law for f. */
    (void)speedup, (void)threads;
    return 0;
}

double unscaled_share(double scaled_share, int threads)
{
    /* TODO(task 1): the serial part takes the same time in both runs, but the whole does not. */
    (void)scaled_share, (void)threads;
    return 0;
}
