/* Task 3. model.h defines every term. */
#include "model.h"

#include <math.h>

double operations_per_access(const struct loop *loops, int count)
{
    /* TODO(task 3): count the loads and stores of all the loops. */
    (void)loops;
    (void)count;
    return NAN;
}

double arithmetic_intensity(const struct loop *loops, int count, int element_bytes)
{
    /* TODO(task 3): how often does an element of each kind of array travel? */
    (void)loops;
    (void)count;
    (void)element_bytes;
    return NAN;
}

double attainable_flops(double intensity, double peak_flops, double bytes_per_second)
{
    /* TODO(task 3): the processor sets one limit, and memory another. */
    (void)intensity;
    (void)peak_flops;
    (void)bytes_per_second;
    return NAN;
}

double global_miss_rate(double l1_rate, double l2_local_rate)
{
    /* TODO(task 3): which accesses reach L2 at all? */
    (void)l1_rate;
    (void)l2_local_rate;
    return NAN;
}

double average_access_cycles(struct latencies latencies, struct traffic traffic)
{
    /* TODO(task 3): which accesses pay for each level? */
    (void)latencies;
    (void)traffic;
    return NAN;
}

double cpu_seconds(long instructions, double base_cpi, double hertz, struct latencies latencies,
                   struct traffic traffic)
{
    /* TODO(task 3): find the cycles first. */
    (void)instructions;
    (void)base_cpi;
    (void)hertz;
    (void)latencies;
    (void)traffic;
    return NAN;
}
