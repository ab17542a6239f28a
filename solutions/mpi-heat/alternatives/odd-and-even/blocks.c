/* The plate in blocks, on a grid of ranks. */
#include "heat.h"

MPI_Comm grid_create(MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    int shape[2] = {0, 0};
    const int wraps[2] = {0, 0};
    MPI_Dims_create(size, 2, shape);
    MPI_Comm grid;
    MPI_Cart_create(comm, 2, shape, wraps, 1, &grid);
    return grid;
}

double sweep_blocks(struct part *block, enum colour colour, MPI_Comm grid)
{
    int up;
    int down;
    int left;
    int right;
    MPI_Cart_shift(grid, 0, 1, &up, &down);
    MPI_Cart_shift(grid, 1, 1, &left, &right);
    const int rows = block->rows.count;
    const int n = block->columns.count;
    MPI_Datatype column;
    MPI_Type_vector(rows, 1, row_stride(block), MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    MPI_Request requests[8];
    MPI_Irecv(cell(block, -1, 0), n, MPI_DOUBLE, up, 0, grid, &requests[0]);
    MPI_Irecv(cell(block, rows, 0), n, MPI_DOUBLE, down, 0, grid, &requests[1]);
    MPI_Irecv(cell(block, 0, -1), 1, column, left, 0, grid, &requests[2]);
    MPI_Irecv(cell(block, 0, n), 1, column, right, 0, grid, &requests[3]);
    MPI_Isend(cell(block, 0, 0), n, MPI_DOUBLE, up, 0, grid, &requests[4]);
    MPI_Isend(cell(block, rows - 1, 0), n, MPI_DOUBLE, down, 0, grid, &requests[5]);
    MPI_Isend(cell(block, 0, 0), 1, column, left, 0, grid, &requests[6]);
    MPI_Isend(cell(block, 0, n - 1), 1, column, right, 0, grid, &requests[7]);
    MPI_Type_free(&column);
    MPI_Status statuses[8];
    MPI_Waitall(8, requests, statuses);
    return block->update(block, colour, 0, rows);
}
