/* Rows and columns of ranks. */
#include "grid.h"

#include "local.h"

struct grid grid_create(int columns, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    struct grid grid = {.row = rank / columns, .column = rank % columns};

    /* The colour is what the members share, and the key is what tells them apart. */
    MPI_Comm_split(comm, grid.row, grid.column, &grid.row_comm);
    MPI_Comm_split(comm, grid.column, grid.row, &grid.column_comm);
    return grid;
}

void grid_destroy(struct grid *grid)
{
    MPI_Comm_free(&grid->row_comm);
    MPI_Comm_free(&grid->column_comm);
}

void grid_multiply(const struct grid *grid, const double *a, int height, int width, double *x,
                   double *y)
{
    /* A root is a rank of the communicator in the call: 0 is a column's top, and a row's left. */
    double *partial = allocate(height, sizeof *partial);
    MPI_Bcast(x, width, MPI_DOUBLE, 0, grid->column_comm);
    multiply_block(a, height, width, x, partial);
    MPI_Reduce(partial, y, height, MPI_DOUBLE, MPI_SUM, 0, grid->row_comm);
    free(partial);
}
