/* Picks a distribution to suit a computation, in which each cell of a matrix of doubles needs the
 * cells above, below, left and right of it. Two things are counted:
 *
 *   Boundary bytes  16 for each pair of such neighbours that have different owners: 8 each way.
 *   Imbalance       The cells of the busiest rank, over the mean of all p ranks. A distribution is
 *                   balanced if that is at most 1.1.
 *
 * p is from 1 to 64. These functions make no MPI call. */
#ifndef CHOOSE_H
#define CHOOSE_H

#include "board.h"

/* A board for a full matrix of rows by columns cells, on a grid of exactly p ranks. It is balanced,
 * and has no more boundary bytes than any balanced board whose two patterns are both BLOCK. There
 * is always one of those, for the sizes that are passed. Each side is from 1 to 1,000.
 * The grid may have more ranks along a side than the matrix has cells, and ranks may be empty. */
struct board choose_for_stencil(int64_t rows, int64_t columns, int p);

/* A distribution, among p ranks, of the n whole rows of a triangle, whose row i has cells in
 * columns 0 to i. It is balanced, and has at most 120 n (p - 1) boundary bytes. n is from 100 p to
 * 10,000. */
struct distribution choose_for_triangle(int64_t n, int p);

#endif
