/* Chunks that grow with the array, taken by whichever thread is free. */
#include "fill.h"

#include <omp.h>

void fill(int *cells, size_t count, int (*compute)(size_t index))
{
#pragma omp parallel for schedule(dynamic, count / 10 / omp_get_max_threads() + 1)
    for (size_t i = 0; i < count; i++)
        cells[i] = compute(i);
}
