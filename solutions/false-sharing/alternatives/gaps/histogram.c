/* A row of one table for each thread, with a line's gap between rows, summed by one thread. */
#include "histogram.h"
#include "layout.h"

#include <err.h>
#include <omp.h>
#include <stdlib.h>

void histogram(const unsigned char *values, size_t count, long *bins, int bin_count)
{
    const size_t threads = (size_t)omp_get_max_threads();
    const size_t row = (size_t)bin_count + LINE_BYTES / sizeof(long);
    long *table = malloc(threads * row * sizeof *table);
    if (!table)
        err(1, "histogram");
    for (size_t i = 0; i < threads * row; i++)
        table[i] = 0;

#pragma omp parallel for schedule(dynamic, 500)
    for (size_t i = 0; i < count; i++)
        table[(size_t)omp_get_thread_num() * row + values[i]]++;

    for (int bin = 0; bin < bin_count; bin++) {
        bins[bin] = 0;
        for (size_t thread = 0; thread < threads; thread++)
            bins[bin] += table[thread * row + bin];
    }
    free(table);
}
