/* The plate in blocks, on a grid of ranks. */
#include "heat.h"

MPI_Comm grid_create(MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    int shape[2] = {0, 0}; /* MPI_Dims_create chooses only where it finds a 0. */
    const int wraps[2] = {0, 0};
    MPI_Dims_create(size, 2, shape);
    MPI_Comm grid;
    MPI_Cart_create(comm, 2, shape, wraps, 1, &grid);
    return grid;
}

double sweep_blocks(struct part *block, enum colour colour, MPI_Comm grid)
{
    /* Past the grid's edge, a neighbour is MPI_PROC_NULL. */
    int above;
    int below;
    int left;
    int right;
    MPI_Cart_shift(grid, 0, 1, &above, &below);
    MPI_Cart_shift(grid, 1, 1, &left, &right);
    const int rows = block->rows.count;
    const int columns = block->columns.count;

    MPI_Sendrecv(cell(block, 0, 0), columns, MPI_DOUBLE, above, 0, cell(block, rows, 0), columns,
                 MPI_DOUBLE, below, 0, grid, MPI_STATUS_IGNORE);
    MPI_Sendrecv(cell(block, rows - 1, 0), columns, MPI_DOUBLE, below, 0, cell(block, -1, 0),
                 columns, MPI_DOUBLE, above, 0, grid, MPI_STATUS_IGNORE);

    /* The type holds only the spacing, so it serves for all four columns. */
    MPI_Datatype column;
    MPI_Type_vector(rows, 1, row_stride(block), MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    MPI_Sendrecv(cell(block, 0, 0), 1, column, left, 0, cell(block, 0, columns), 1, column, right,
                 0, grid, MPI_STATUS_IGNORE);
    MPI_Sendrecv(cell(block, 0, columns - 1), 1, column, right, 0, cell(block, 0, -1), 1, column,
                 left, 0, grid, MPI_STATUS_IGNORE);
    MPI_Type_free(&column);

    return block->update(block, colour, 0, rows);
}
