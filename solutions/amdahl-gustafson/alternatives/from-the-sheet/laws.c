/* Ratings and laws, with Karp-Flatt multiplied out so that it needs only one division. */
#include "laws.h"

#include <math.h>

struct rating rate_run(const long *serial_ms, int serial_count, long parallel_ms, int threads)
{
    long best = serial_ms[0];
    for (int i = 1; i < serial_count; i++)
        if (serial_ms[i] < best)
            best = serial_ms[i];

    struct rating rating;
    rating.speedup = (double)best / (double)parallel_ms;
    rating.cost = threads * ((double)parallel_ms / 1000.0);
    rating.efficiency = rating.speedup / threads;
    return rating;
}

double amdahl_speedup(double serial_share, int threads)
{
    return 1 / (serial_share + (1 - serial_share) / threads);
}

double gustafson_speedup(double scaled_share, int threads)
{
    return scaled_share + (1 - scaled_share) * threads;
}

double karp_flatt(double speedup, int threads)
{
    if (threads == 1)
        return NAN;
    return (threads - speedup) / (speedup * (threads - 1));
}

double unscaled_share(double scaled_share, int threads)
{
    return scaled_share / gustafson_speedup(scaled_share, threads);
}
