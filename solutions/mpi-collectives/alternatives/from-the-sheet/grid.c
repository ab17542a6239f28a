/* Splits ranks into rows and columns, and computes y = A x on that grid. */
#include "grid.h"

#include "local.h"

struct grid grid_create(int columns, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    struct grid g = {.row = rank / columns, .column = rank % columns};
    MPI_Comm_split(comm, g.row, g.column, &g.row_comm);
    MPI_Comm_split(comm, g.column, g.row, &g.column_comm);
    return g;
}

void grid_destroy(struct grid *grid)
{
    MPI_Comm_free(&grid->row_comm);
    MPI_Comm_free(&grid->column_comm);
}

void grid_multiply(const struct grid *grid, const double *a, int height, int width, double *x,
                   double *y)
{
    double *part = allocate(height, sizeof(double));
    MPI_Bcast(x, width, MPI_DOUBLE, 0, grid->column_comm);
    multiply_block(a, height, width, x, part);
    MPI_Reduce(part, y, height, MPI_DOUBLE, MPI_SUM, 0, grid->row_comm);
    free(part);
}
