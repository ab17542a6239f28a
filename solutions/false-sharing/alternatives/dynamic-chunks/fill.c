/* Fills the array in dynamic chunks of eight lines. */
#include "fill.h"
#include "layout.h"

void fill(int *cells, size_t count, int (*compute)(size_t index))
{
#pragma omp parallel for schedule(dynamic, LINE_BYTES / sizeof(int) * 8)
    for (size_t i = 0; i < count; i++)
        cells[i] = compute(i);
}
