/* The ranks of a communicator, laid out in a grid row after row: rank 0 is at the top left, and
 * rank 1 comes next. Every rank of the grid calls each function. Use blocking collectives, not
 * sends and receives. */
#ifndef GRID_H
#define GRID_H

#include <mpi.h>

struct grid {
    int row; /* Where this rank is, counted from 0. */
    int column;
    MPI_Comm row_comm;    /* The ranks in this rank's row, numbered from left to right. */
    MPI_Comm column_comm; /* The ranks in this rank's column, numbered from top to bottom. */
};

/* A grid with that many columns, which divides the size of comm. A grid may have one row, one
 * column, or one rank. Make its communicators by splitting comm, not with MPI_Cart_create or
 * from groups. */
struct grid grid_create(int columns, MPI_Comm comm);

/* Frees all that grid_create made. */
void grid_destroy(struct grid *grid);

/* y = A x, where A is cut into blocks as the grid is. a is this rank's block, of height rows and
 * width columns, stored row after row. Ranks in one row have the same height, and ranks in one
 * column the same width. Either may be 0.
 *
 * x has room for the width values that go with the block's columns, but is filled in only in the
 * top row of the grid; you may overwrite the others. In the left column of the grid, the function
 * sets y to the height values that go with the block's rows. Elsewhere y is NULL.
 *
 * Free what you allocate. Budget: two collective calls, with the adding done by a reduction. A rank
 * below the top row receives width doubles. A rank in the left column also receives height doubles
 * from each other rank in its row. */
void grid_multiply(const struct grid *grid, const double *a, int height, int width, double *x,
                   double *y);

#endif
