/* Computes y = A x with A spread by rows, and by columns. */
#include "multiply.h"

#include "local.h"

void multiply_by_rows(const double *a, const int *heights, int width, const double *x, double *y,
                      MPI_Comm comm)
{
    int rank, p;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    double *all = allocate(p * width, sizeof(double));
    MPI_Allgather(x, width, MPI_DOUBLE, all, width, MPI_DOUBLE, comm);
    multiply_block(a, heights[rank], p * width, all, y);
    free(all);
}

void multiply_by_columns(const double *a, const int *heights, int width, const double *x, double *y,
                         MPI_Comm comm)
{
    int p, n = 0;
    MPI_Comm_size(comm, &p);
    for (int r = 0; r < p; r++)
        n += heights[r];
    double *part = allocate(n, sizeof(double));
    multiply_block(a, n, width, x, part);
    MPI_Reduce_scatter(part, y, heights, MPI_DOUBLE, MPI_SUM, comm);
    free(part);
}
