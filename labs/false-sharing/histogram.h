/* A histogram of bytes, counted by a team of OpenMP threads. */
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <stddef.h>

enum {
    HISTOGRAM_MOST_BINS = 256
};

/* The targets, for up to 8 threads with at least 7,000 values each, wherever in a cache line bins
 * and malloc's blocks start. Meeting them with HISTOGRAM_MOST_BINS bins earns part of the points,
 * and meeting them with any number earns the rest. */
enum {
    /* Contended writes are at most this, times the threads, times bin_count. So they do not grow
     * with the number of values. */
    HISTOGRAM_CONTENDED_WRITES_PER_BIN = 8,

    /* Synchronisations (atomics, locks, barriers and chunks of a dynamic loop) have the same limit,
     * and one more for this many values. */
    HISTOGRAM_VALUES_PER_SYNCHRONISATION = 50,

    /* Every thread reads at least this percentage of an equal share of the values. */
    HISTOGRAM_SHARE_PERCENT = 50,

    /* The speedup over the same code on one thread is at least this percentage of the number of
     * threads. That leaves room for a serial merge. */
    HISTOGRAM_EFFICIENCY_PERCENT = 25
};

/* Sets bins[b] to the number of values that equal b, for each b below bin_count, which is from 1 to
 * HISTOGRAM_MOST_BINS. Every value is below bin_count, count may be 0 or huge, and bins holds
 * garbage at first. It uses a team of the default size, and is right even if OpenMP grants fewer
 * threads. It frees whatever it allocates, and ends the program if there is no memory. */
void histogram(const unsigned char *values, size_t count, long *bins, int bin_count);

#endif
