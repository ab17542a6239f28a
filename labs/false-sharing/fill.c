/* Fills an array of uneven cells in parallel. It is right and well balanced, but slow. */
#include "fill.h"
#include "layout.h"

#include <omp.h>

void fill(int *cells, size_t count, int (*compute)(size_t index))
{
    /* TODO(task 4): choose chunks that keep the balance, but seldom share a line. */
#pragma omp parallel for schedule(static, 1)
    for (size_t i = 0; i < count; i++)
        cells[i] = compute(i);
}
