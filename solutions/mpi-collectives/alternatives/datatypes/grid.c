/* A grid whose places are read back from its communicators. */
#include "grid.h"

#include "local.h"

struct grid grid_create(int columns, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    struct grid grid;
    MPI_Comm_split(comm, rank % columns, 0, &grid.column_comm);
    MPI_Comm_rank(grid.column_comm, &grid.row);
    MPI_Comm_split(comm, grid.row, 0, &grid.row_comm);
    MPI_Comm_rank(grid.row_comm, &grid.column);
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
    MPI_Bcast(x, width, MPI_DOUBLE, 0, grid->column_comm);
    if (grid->column == 0) {
        multiply_block(a, height, width, x, y);
        MPI_Reduce(MPI_IN_PLACE, y, height, MPI_DOUBLE, MPI_SUM, 0, grid->row_comm);
        return;
    }
    double *partial = allocate(height, sizeof *partial);
    multiply_block(a, height, width, x, partial);
    MPI_Reduce(partial, NULL, height, MPI_DOUBLE, MPI_SUM, 0, grid->row_comm);
    free(partial);
}
