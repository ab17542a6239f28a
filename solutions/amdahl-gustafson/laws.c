/* Speedup, cost and efficiency, and the laws of Amdahl and Gustafson. */
#include "laws.h"

#include <math.h>

struct rating rate_run(const long *serial_ms, int serial_count, long parallel_ms, int threads)
{
    long best_ms = serial_ms[0];
    for (int i = 1; i < serial_count; i++)
        if (serial_ms[i] < best_ms)
            best_ms = serial_ms[i];

    const double speedup = (double)best_ms / (double)parallel_ms;
    return (struct rating){.speedup = speedup,
                           .cost = threads * (double)parallel_ms / 1000,
                           .efficiency = speedup / threads};
}

double amdahl_speedup(double serial_share, int threads)
{
    return 1 / (serial_share + (1 - serial_share) / threads);
}

double gustafson_speedup(double scaled_share, int threads)
{
    return scaled_share + (1 - scaled_share) * threads;
}

/* Amdahl's law, upside down, is a straight line in f: 1/S = 1/p + f (1 - 1/p). */
double karp_flatt(double speedup, int threads)
{
    if (threads == 1)
        return NAN;
    const double ideal_time = 1.0 / threads;
    return (1 / speedup - ideal_time) / (1 - ideal_time);
}

/* If the parallel run takes 1, its serial part takes f', and one thread takes the scaled speedup.
 */
double unscaled_share(double scaled_share, int threads)
{
    return scaled_share / gustafson_speedup(scaled_share, threads);
}
