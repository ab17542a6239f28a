/* Samples for the cachegrind checker. */
#include "samples.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

long sweep(const long *cells, size_t count, size_t stride, int passes)
{
    long sum = 0;
    for (int pass = 0; pass < passes; pass++)
        for (size_t i = 0; i < count; i += stride)
            sum += ((const volatile long *)cells)[i];
    return sum;
}

void copy_cells(long *to, const long *from, size_t count)
{
    memcpy(to, from, count * sizeof *to);
}

long sweep_zeroes(size_t count)
{
    long *cells = calloc(count, sizeof *cells);
    const long sum = sweep(cells, count, 1, 1);
    free(cells);
    return sum;
}

long sweep_stack(void)
{
    long cells[4100];
    long sum = 0;
    for (int thread = 0; thread < omp_get_max_threads(); thread++) {
#pragma omp parallel for schedule(runtime)
        for (int i = 0; i < 4100; i++)
            cells[i] = i;
        sum += sweep(cells, 4100, 1, 2);
    }
    return sum;
}

long reread_odd(const long *cells, size_t count)
{
    long sum = 0;
    for (size_t i = 0; i < count; i++)
        if (cells[i] & 1)
            sum += ((const volatile long *)cells)[i];
    return sum;
}

static long skip_cell(const long *cell)
{
    (void)cell;
    return 0;
}

static long read_cell(const long *cell)
{
    return *cell;
}

long reread_odd_by_table(const long *cells, size_t count)
{
    static long (*const volatile table[])(const long *) = {skip_cell, read_cell};
    long sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += table[cells[i] & 1](&cells[i]);
    return sum;
}
