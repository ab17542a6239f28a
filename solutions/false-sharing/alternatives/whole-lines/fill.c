/* Deals out the array's own cache lines, one at a time, so that no line has two writers. */
#include "fill.h"
#include "layout.h"

#include <omp.h>

enum {
    LINE_CELLS = LINE_BYTES / sizeof(int)
};

void fill(int *cells, size_t count, int (*compute)(size_t index))
{
    const size_t skipped = (uintptr_t)cells % LINE_BYTES / sizeof *cells;
    const size_t end = skipped + count;
#pragma omp parallel
    {
        const size_t step = (size_t)omp_get_num_threads() * LINE_CELLS;
        for (size_t line = (size_t)omp_get_thread_num() * LINE_CELLS; line < end; line += step)
            for (size_t place = line; place < line + LINE_CELLS && place < end; place++)
                if (place >= skipped)
                    cells[place - skipped] = compute(place - skipped);
    }
}
