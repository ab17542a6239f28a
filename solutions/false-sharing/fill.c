/* Fills an array of uneven cells in parallel, in chunks of many cache lines. */
#include "fill.h"
#include "layout.h"

/* The array may start anywhere, so each boundary between chunks may cut a line in two, and make up
 * to half of its cells contended. With 16 lines to a chunk that is one cell in 32, and a thread
 * still gets enough chunks, from all along the array, to even out the cost. */
enum {
    CHUNK_CELLS = LINE_BYTES / sizeof(int) * 16
};

void fill(int *cells, size_t count, int (*compute)(size_t index))
{
#pragma omp parallel for schedule(static, CHUNK_CELLS)
    for (size_t i = 0; i < count; i++)
        cells[i] = compute(i);
}
