/* Seeded shapes for the transposes of tasks 4 and 5. */
#ifndef SHAPES_H
#define SHAPES_H

#include "tests/transposes.h"

/* A row, a column, and a wide and a tall matrix whose sides are odd, so that no tile fits. */
static inline void expect_seeded_shapes(transpose_function *transpose)
{
    struct generator numbers = {check_seed()};
    const int shorter = 35 + 2 * (int)generator_below(&numbers, 20);
    const int longer = 133 + 2 * (int)generator_below(&numbers, 25);
    expect_transposes(transpose, 1, longer);
    expect_transposes(transpose, longer, 1);
    expect_transposes(transpose, shorter, longer);
    expect_transposes(transpose, longer, shorter);
}

/* Leaves the counts for a shape on which costs are judged, and returns the matrix's bytes. Like the
 * shipped shape, it is wider than it is tall. */
static inline size_t measure_seeded_shape(transpose_function *transpose)
{
    struct generator numbers = {check_seed()};
    const int rows = 64 * (1 + (int)generator_below(&numbers, 2));
    const int columns = 64 * (3 + (int)generator_below(&numbers, 2));
    expect_measured(transpose, rows, columns);
    return sizeof(float) * rows * columns;
}

#endif
