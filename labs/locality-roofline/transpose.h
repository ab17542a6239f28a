/* Task 4. The transpose of a matrix. */
#ifndef TRANSPOSE_H
#define TRANSPOSE_H

#include <stddef.h>

/* At most this many L1 misses for each cache line of the two matrices. For the first step of credit
 * the sides are primes near 700. For the second, both are 512. */
#define TRANSPOSE_MISSES_PER_LINE 2.2

/* from has `rows` rows of `columns` cells, and to has `columns` rows of `rows` cells. Copies cell
 * (row, column) of from to cell (column, row) of to, and changes nothing else. Either size may be
 * 0. The matrices do not overlap. */
void transpose(double *to, const double *from, size_t rows, size_t columns);

#endif
