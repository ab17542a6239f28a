/* Task 5: finding the serial share from measurements.
 *
 * There are count samples (0 or more), in any order, and a number of threads may occur many times
 * or not at all. Results are right to six digits, and are not clamped to lie from 0 to 1. Both
 * functions return NAN if no sample has two threads or more, since every share then fits alike. */
#ifndef FIT_H
#define FIT_H

struct sample {
    int threads;    /* 1 or more. */
    double speedup; /* Positive. */
};

/* For strong scaling: the f that makes the sum, over the samples, of
 *     (1 / measured speedup - 1 / Amdahl's speedup)^2
 * least. It compares times, not speedups, which makes the law a straight line in f. */
double fit_amdahl(const struct sample *samples, int count);

/* For weak scaling: the f' that makes the sum, over the samples, of
 *     (measured speedup - Gustafson's speedup)^2
 * least. */
double fit_gustafson(const struct sample *samples, int count);

#endif
