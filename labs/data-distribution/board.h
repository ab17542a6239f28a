/* Where each cell of a matrix lives, when the matrix is shared out among a grid of ranks.
 *
 * One distribution deals the matrix's rows to the grid's rows, and another deals its columns to the
 * grid's columns. The two may have different patterns. Ranks are numbered along the grid's first
 * row, then along its second, and so on. A rank's cells form a smaller matrix, which it keeps row
 * after row, with no gaps, in one array: its part.
 *
 * These functions make no MPI call. There are up to 2^50 cells, and up to 2^20 ranks. */
#ifndef BOARD_H
#define BOARD_H

#include "maps.h"

/* A checkerboard: rows.n by columns.n cells, on a grid of rows.p by columns.p ranks. */
struct board {
    struct distribution rows;
    struct distribution columns;
};

struct cell {
    int64_t row;
    int64_t column;
};

/* The rank that holds a cell of the matrix. */
int board_owner(struct board board, struct cell cell);

/* The index of that cell in its owner's part. */
int64_t board_local(struct board board, struct cell cell);

/* The cell at index `local` of rank's part. local is less than the rank's count. */
struct cell board_global(struct board board, int rank, int64_t local);

/* How many cells rank holds, which may be 0. */
int64_t board_count(struct board board, int rank);

#endif
