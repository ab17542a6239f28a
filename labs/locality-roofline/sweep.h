/* Task 5. One sweep of a grid, as in a simulation of heat. */
#ifndef SWEEP_H
#define SWEEP_H

#include <stddef.h>

/* At most this many misses for each cache line of the two grids: in L2 for the first step of
 * credit, and in L1 for the second. It must hold on a wide grid, of about 30 rows and 12,000
 * columns, and on a tall one, of about 3,000 rows and 130 columns. */
#define SWEEP_MISSES_PER_LINE 1.65

/* Both grids have `rows` rows of `columns` cells, and do not overlap. Sets each inner cell of to to
 * the mean of that cell's four neighbours in from: above, below, left and right, added in any
 * order. The first and last row and column of to stay as they are, so a grid with a side of 0, 1 or
 * 2 has nothing to set. */
void sweep(double *to, const double *from, size_t rows, size_t columns);

#endif
