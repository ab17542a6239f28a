/* The transpose of a matrix that is spread by rows over the p ranks of comm. */
#ifndef TRANSPOSE_H
#define TRANSPOSE_H

#include <mpi.h>

/* A has p * height rows and p * width columns, and T is its transpose: T[j][i] = A[i][j].
 * On rank r, a holds the height rows of A that start at row r * height. The function fills t with
 * the width rows of T that start at row r * width. Both are stored row after row.
 *
 * Every rank calls it with the same height and width, which may be 0. p may be 1. Use blocking
 * collectives, not sends and receives, and free what you allocate.
 * Budget: one collective call. A rank receives height * width doubles from each other rank. */
void transpose(const double *a, int height, int width, double *t, MPI_Comm comm);

#endif
