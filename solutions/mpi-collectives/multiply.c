/* A matrix times a vector, two ways. The matrix never moves. */
#include "multiply.h"

#include "local.h"

void multiply_by_rows(const double *a, const int *heights, int width, const double *x, double *y,
                      MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    /* A whole row meets every value of x. */
    double *whole_x = allocate(size * width, sizeof *whole_x);
    MPI_Allgather(x, width, MPI_DOUBLE, whole_x, width, MPI_DOUBLE, comm);
    multiply_block(a, heights[rank], size * width, whole_x, y);
    free(whole_x);
}

void multiply_by_columns(const double *a, const int *heights, int width, const double *x, double *y,
                         MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    int rows = 0;
    for (int r = 0; r < size; r++)
        rows += heights[r];

    /* A whole column adds to every value of y, but each rank wants only its piece of the sum. */
    double *partial = allocate(rows, sizeof *partial);
    multiply_block(a, rows, width, x, partial);
    MPI_Reduce_scatter(partial, y, heights, MPI_DOUBLE, MPI_SUM, comm);
    free(partial);
}
