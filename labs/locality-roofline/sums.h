/* Task 1. The sum of each column of a matrix. */
#ifndef SUMS_H
#define SUMS_H

#include <stddef.h>

/* On a matrix of about 1,200 rows and 300 columns: at most this many L1 misses for each cache line
 * of the two arrays. */
#define SUMS_MISSES_PER_LINE 1.5

/* Sets sums[column] to the sum of matrix[row * columns + column] over all rows, added in any order.
 * Either size may be 0. sums holds garbage at first, and does not overlap the matrix. */
void column_sums(double *sums, const double *matrix, size_t rows, size_t columns);

#endif
