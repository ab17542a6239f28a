/* A parallel histogram, counted privately and merged once. */
#include "histogram.h"

void histogram(const unsigned char *values, size_t count, long *bins, int bin_count)
{
    for (int bin = 0; bin < bin_count; bin++)
        bins[bin] = 0;

#pragma omp parallel
    {
        /* Each thread has a stack of its own, far from the others, so this needs no padding. */
        long own[HISTOGRAM_MOST_BINS] = {0};

        /* A thread merges only what it counted itself, so it need not wait for the rest. */
#pragma omp for nowait
        for (size_t i = 0; i < count; i++)
            own[values[i]]++;

            /* The threads do share these lines, but for bin_count writes each, whatever count is.
             */
#pragma omp critical
        for (int bin = 0; bin < bin_count; bin++)
            bins[bin] += own[bin];
    }
}
