/* A parallel histogram. It is right, but slow. */
#include "histogram.h"

#include <err.h>
#include <omp.h>
#include <stdlib.h>

void histogram(const unsigned char *values, size_t count, long *bins, int bin_count)
{
    /* TODO(task 3): no two threads write the same counter, yet they fight over every line. Let each
     * count in memory of its own, and combine the counts at the end. */
    const size_t threads = (size_t)omp_get_max_threads();
    long *table = calloc((size_t)bin_count * threads, sizeof *table);
    if (!table)
        err(1, "histogram");

#pragma omp parallel
    {
        const size_t thread = (size_t)omp_get_thread_num();
#pragma omp for
        for (size_t i = 0; i < count; i++)
            table[values[i] * threads + thread]++;
    }

    for (int bin = 0; bin < bin_count; bin++) {
        bins[bin] = 0;
        for (size_t thread = 0; thread < threads; thread++)
            bins[bin] += table[bin * threads + thread];
    }
    free(table);
}
