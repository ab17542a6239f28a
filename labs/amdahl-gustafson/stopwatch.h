/* Task 2: timing a job so that the figure can be believed. */
#ifndef STOPWATCH_H
#define STOPWATCH_H

/* Both functions are called with data. */
struct job {
    void (*prepare)(void *data); /* Makes a fresh input. Its time is not the job's. */
    void (*run)(void *data);     /* Uses that input up. It may start threads, and it may sleep. */
    void *data;
};

/* In seconds. The median of an even number of times is halfway between the middle two. */
struct summary {
    double median;
    double fastest;
    double slowest;
};

/* Says how long a user waits for one call of job->run, to within 10 microseconds.
 *
 * First it warms up: it runs the job once, and then again for as long as the warm-up has lasted
 * less than warm_seconds (0 or more). One run more than that does no harm. Then it runs the job
 * `runs` more times (1 to 1,000), and summarises those runs alone. Every call of run, in the
 * warm-up too, needs a call of prepare before it.
 *
 * Choose a clock from clock, clock_gettime, getrusage, gettimeofday, omp_get_wtime, time, times and
 * timespec_get. Not all are fit for the task. The tests put a simulated machine behind each of
 * them, and do not link common/timing.c. */
struct summary stopwatch_measure(const struct job *job, double warm_seconds, int runs);

#endif
