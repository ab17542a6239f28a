/* Task 2: a matrix times a vector, two ways. multiply.h says what each function must do. */
#include "multiply.h"

#include "local.h"

void multiply_by_rows(const double *a, const int *heights, int width, const double *x, double *y,
                      MPI_Comm comm)
{
    /* TODO(task 2): get what this rank lacks, then call multiply_block. */
    (void)a, (void)heights, (void)width, (void)x, (void)y, (void)comm;
}

void multiply_by_columns(const double *a, const int *heights, int width, const double *x, double *y,
                         MPI_Comm comm)
{
    /* TODO(task 2): call multiply_block on what this rank has, then combine the results. */
    (void)a, (void)heights, (void)width, (void)x, (void)y, (void)comm;
}
