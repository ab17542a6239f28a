/* Works from totals of cycles and bytes, with no rates. */
#include "model.h"

#include <math.h>

static struct loop total(const struct loop *loops, int count)
{
    if (count == 0)
        return (struct loop){0};
    const struct loop rest = total(loops + 1, count - 1);
    return (struct loop){loops->operations + rest.operations, loops->read + rest.read,
                         loops->written + rest.written, loops->updated + rest.updated};
}

double operations_per_access(const struct loop *loops, int count)
{
    const struct loop all = total(loops, count);
    const int loads = all.read + all.updated;
    const int stores = all.written + all.updated;
    return (double)all.operations / (loads + stores);
}

double arithmetic_intensity(const struct loop *loops, int count, int element_bytes)
{
    const struct loop all = total(loops, count);
    const int fetched = all.read + all.written + all.updated;
    const int written_back = all.written + all.updated;
    return (double)all.operations / (fetched + written_back) / element_bytes;
}

double attainable_flops(double intensity, double peak_flops, double bytes_per_second)
{
    return fmin(peak_flops, intensity * bytes_per_second);
}

double global_miss_rate(double l1_rate, double l2_local_rate)
{
    const double l2_hits = l1_rate * (1 - l2_local_rate);
    return l1_rate - l2_hits;
}

static double stall_cycles(struct latencies latencies, struct traffic traffic)
{
    return (double)traffic.l1_misses * latencies.l2 + (double)traffic.l2_misses * latencies.memory;
}

double average_access_cycles(struct latencies latencies, struct traffic traffic)
{
    return latencies.l1 + stall_cycles(latencies, traffic) / (double)traffic.accesses;
}

double cpu_seconds(long instructions, double base_cpi, double hertz, struct latencies latencies,
                   struct traffic traffic)
{
    return ((double)instructions * base_cpi + stall_cycles(latencies, traffic)) / hertz;
}
