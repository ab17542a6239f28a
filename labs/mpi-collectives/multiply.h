/* y = A x, with all three spread over the p ranks of comm. In both functions:
 *
 *   - A has p * width columns. A rank stores its part, a, row after row.
 *   - x is cut into p pieces of width values, and y into pieces of heights[0], heights[1], ...
 *     values. Rank r is given piece r of x, and must fill in piece r of y.
 *
 * Every rank calls them with the same heights and width, any of which may be 0. p may be 1. Use
 * blocking collectives, not sends and receives, and free what you allocate. A budget is the most
 * that a rank may spend: collective calls made, and data received from other ranks. */
#ifndef MULTIPLY_H
#define MULTIPLY_H

#include <mpi.h>

/* On rank r, a is the heights[r] whole rows of A that go with its piece of y.
 * Budget: one call. A rank receives width doubles from each other rank. */
void multiply_by_rows(const double *a, const int *heights, int width, const double *x, double *y,
                      MPI_Comm comm);

/* On rank r, a is the width whole columns of A that go with its piece of x. So it has as many rows
 * as the sum of heights, each of width values.
 * Budget: one call, a reduction. Rank r receives heights[r] doubles from each other rank. */
void multiply_by_columns(const double *a, const int *heights, int width, const double *x, double *y,
                         MPI_Comm comm);

#endif
