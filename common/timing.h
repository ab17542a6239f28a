/* Clocks for benchmarks. No test uses them: points never depend on time. */
#ifndef LABKIT_TIMING_H
#define LABKIT_TIMING_H

#ifdef __cplusplus
extern "C" {
#endif

/* Seconds for one run. */
struct timing {
    double median;
    double fastest;
    double slowest;
    double cpu; /* The median of processor time, summed over all threads. */
    double lower_quartile;
    double upper_quartile;
};

/* Seconds since some fixed moment, on a clock that is never set back. */
double timing_now(void);

/* Calls work(argument) once to warm up, then times `runs` more calls (1 to 99). Ends the program if
 * one call takes over a minute, since that is most likely a deadlock. */
struct timing timing_measure(void (*work)(void *), void *argument, int runs);

/* One of several things to time side by side. */
struct contender {
    void (*work)(void *);
    void *argument;
    struct timing timing;
};

/* timing_measure for each of count contenders (1 to 16). They take turns, run by run, so that a
 * slow spell of the machine falls on all alike and their ratios hold. */
void timing_compare(struct contender *contenders, int count, int runs);

/* The distance between the quartiles, in percent of the median: half of the runs lie within it. */
double timing_spread(struct timing timing);

/* The middle of count values, which it sorts. */
double timing_median(double *values, int count);

/* How many cores this process can keep busy: those it may run on, or its CPU quota if that is less.
 * With OpenMP, call omp_get_max_threads instead, which `make bench` sets to the same. */
int timing_cores(void);

/* Deals the threads that this process has started over its first `cores` cores, and holds each
 * there. Left alone, Linux may keep two on one core for the whole of a short run. */
void timing_pin_threads(int cores);

/* The size in bytes of the last level of cache, or 0 if Linux does not say. */
long timing_last_cache(void);

#ifdef __cplusplus
}
#endif

#endif
