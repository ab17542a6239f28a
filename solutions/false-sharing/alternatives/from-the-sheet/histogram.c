/* A histogram counted on each thread's stack, and merged in a critical section. */
#include "histogram.h"

void histogram(const unsigned char *values, size_t count, long *bins, int bin_count)
{
    for (int bin = 0; bin < bin_count; bin++)
        bins[bin] = 0;

#pragma omp parallel
    {
        long mine[HISTOGRAM_MOST_BINS] = {0};
#pragma omp for
        for (size_t i = 0; i < count; i++)
            mine[values[i]]++;
#pragma omp critical
        for (int bin = 0; bin < bin_count; bin++)
            bins[bin] += mine[bin];
    }
}
