/* Task 3. Models that predict a program's speed from counts. The tests allow for rounding. */
#ifndef MODEL_H
#define MODEL_H

/* What one iteration of a loop does. It touches one element of each of its arrays, which are far
 * larger than the caches. So `y[i] += 2 * x[i]` is {.operations = 2, .read = 1, .updated = 1}. */
struct loop {
    int operations; /* On floating-point numbers. */
    int read;       /* Arrays that it only reads. */
    int written;    /* Arrays that it only writes. */
    int updated;    /* Arrays that it reads and then writes. */
};

/* These two describe a program of count loops (1 to 10,000), which run one after another for the
 * same number of iterations. Each loop touches at least one array, and none of its numbers is over
 * 1,000. */

/* The program's operations for each load or store that it makes. */
double operations_per_access(const struct loop *loops, int count);

/* Its operations for each byte that moves between the caches and memory, in either direction. The
 * caches are write-allocate: they fetch whatever is touched, and later write back what has changed.
 */
double arithmetic_intensity(const struct loop *loops, int count, int element_bytes);

/* The roofline: the most operations per second that a program of this intensity can reach, on a
 * machine that can do peak_flops operations per second and move bytes_per_second. */
double attainable_flops(double intensity, double peak_flops, double bytes_per_second);

/* The share of all accesses that miss in both caches. l2_local_rate is the share that miss in L2 of
 * those that reach it. All three are from 0 to 1. */
double global_miss_rate(double l1_rate, double l2_local_rate);

/* Cycles that an access spends at each level that it reaches. One that misses twice pays all three.
 */
struct latencies {
    double l1;
    double l2;
    double memory;
};

/* Counts for a whole run. accesses is at least 1; either kind of miss may be 0. */
struct traffic {
    long accesses;
    long l1_misses;
    long l2_misses;
};

/* The mean number of cycles that an access takes. */
double average_access_cycles(struct latencies latencies, struct traffic traffic);

/* Seconds that the run, of 1 instruction or more, takes at a clock rate of hertz. base_cpi is its
 * cycles per instruction if every access hits in L1, so it includes the time spent there. Misses
 * stall the processor for all of their further time. */
double cpu_seconds(long instructions, double base_cpi, double hertz, struct latencies latencies,
                   struct traffic traffic);

#endif
