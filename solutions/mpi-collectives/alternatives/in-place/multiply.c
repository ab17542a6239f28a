/* A matrix times a vector, with each collective in place. */
#include "multiply.h"

#include "local.h"

#include <string.h>

void multiply_by_rows(const double *a, const int *heights, int width, const double *x, double *y,
                      MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    double *whole = allocate(size * width, sizeof *whole);
    for (int j = 0; j < width; j++)
        whole[rank * width + j] = x[j];
    MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, whole, width, MPI_DOUBLE, comm);
    multiply_block(a, heights[rank], size * width, whole, y);
    free(whole);
}

void multiply_by_columns(const double *a, const int *heights, int width, const double *x, double *y,
                         MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int rows = 0;
    for (int r = 0; r < size; r++)
        rows += heights[r];
    double *sums = allocate(rows, sizeof *sums);
    multiply_block(a, rows, width, x, sums);
    MPI_Reduce_scatter(MPI_IN_PLACE, sums, heights, MPI_DOUBLE, MPI_SUM, comm);
    memcpy(y, sums, (size_t)heights[rank] * sizeof *y);
    free(sums);
}
