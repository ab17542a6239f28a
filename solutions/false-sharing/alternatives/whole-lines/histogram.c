/* OpenMP makes the private copies, and merges them. */
#include "histogram.h"

#include <string.h>

void histogram(const unsigned char *values, size_t count, long *bins, int bin_count)
{
    memset(bins, 0, (size_t)bin_count * sizeof *bins);
#pragma omp parallel for reduction(+ : bins[:bin_count])
    for (size_t i = 0; i < count; i++)
        bins[values[i]]++;
}
