/* The models, each written straight from its definition in model.h. */
#include "model.h"

#include <math.h>

double operations_per_access(const struct loop *loops, int count)
{
    double operations = 0, accesses = 0;
    for (int i = 0; i < count; i++) {
        operations += loops[i].operations;
        accesses += loops[i].read + loops[i].written + 2 * loops[i].updated;
    }
    return operations / accesses;
}

double arithmetic_intensity(const struct loop *loops, int count, int element_bytes)
{
    double operations = 0, moves = 0;
    for (int i = 0; i < count; i++) {
        operations += loops[i].operations;
        moves += loops[i].read + 2 * loops[i].written + 2 * loops[i].updated;
    }
    return operations / (moves * element_bytes);
}

double attainable_flops(double intensity, double peak_flops, double bytes_per_second)
{
    return fmin(peak_flops, intensity * bytes_per_second);
}

double global_miss_rate(double l1_rate, double l2_local_rate)
{
    return l1_rate * l2_local_rate;
}

double average_access_cycles(struct latencies latencies, struct traffic traffic)
{
    double stalls =
        (double)traffic.l1_misses * latencies.l2 + (double)traffic.l2_misses * latencies.memory;
    return latencies.l1 + stalls / (double)traffic.accesses;
}

double cpu_seconds(long instructions, double base_cpi, double hertz, struct latencies latencies,
                   struct traffic traffic)
{
    double extra = average_access_cycles(latencies, traffic) - latencies.l1;
    return ((double)instructions * base_cpi + extra * (double)traffic.accesses) / hertz;
}
