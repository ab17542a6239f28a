/* The roofline, and the time that misses cost. */
#include "model.h"

double operations_per_access(const struct loop *loops, int count)
{
    double operations = 0;
    double accesses = 0;
    for (int i = 0; i < count; i++) {
        operations += loops[i].operations;
        accesses += loops[i].read + loops[i].written + 2 * loops[i].updated;
    }
    return operations / accesses;
}

double arithmetic_intensity(const struct loop *loops, int count, int element_bytes)
{
    double operations = 0;
    double transfers = 0;
    for (int i = 0; i < count; i++) {
        operations += loops[i].operations;
        /* A store fetches its line first, so writing moves as much as updating does. */
        transfers += loops[i].read + 2 * loops[i].written + 2 * loops[i].updated;
    }
    return operations / (transfers * element_bytes);
}

double attainable_flops(double intensity, double peak_flops, double bytes_per_second)
{
    const double memory_roof = intensity * bytes_per_second;
    return memory_roof < peak_flops ? memory_roof : peak_flops;
}

double global_miss_rate(double l1_rate, double l2_local_rate)
{
    return l1_rate * l2_local_rate;
}

double average_access_cycles(struct latencies latencies, struct traffic traffic)
{
    /* With no L1 misses, L2 has no local rate to speak of. */
    if (traffic.l1_misses == 0)
        return latencies.l1;
    const double l1_rate = (double)traffic.l1_misses / (double)traffic.accesses;
    const double l2_local_rate = (double)traffic.l2_misses / (double)traffic.l1_misses;
    return latencies.l1 + l1_rate * (latencies.l2 + l2_local_rate * latencies.memory);
}

double cpu_seconds(long instructions, double base_cpi, double hertz, struct latencies latencies,
                   struct traffic traffic)
{
    /* base_cpi has paid for L1 already. */
    const double stall = average_access_cycles(latencies, traffic) - latencies.l1;
    const double cpi = base_cpi + stall * (double)traffic.accesses / (double)instructions;
    return (double)instructions * cpi / hertz;
}
