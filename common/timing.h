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
};

/* Seconds since some fixed moment, on a clock that is never set back. */
double timing_now(void);

/* Calls work(argument) once to warm up, then times `runs` more calls (1 to 99). Ends the program if
 * one call takes over a minute, since that is most likely a deadlock. */
struct timing timing_measure(void (*work)(void *), void *argument, int runs);

/* The middle of count values, which it sorts. */
double timing_median(double *values, int count);

/* How many cores this process may run on. */
int timing_cores(void);

#ifdef __cplusplus
}
#endif

#endif
