/* Task 3: a sparse matrix times a vector, in both forms. */
#include "spmv.h"

void spmv_coo(const struct coo *matrix, const double *x, double *y)
{
    /* TODO(task 3): share out the entries. */
    (void)matrix;
    (void)x;
    (void)y;
}

void spmv_csr(const struct csr *matrix, const double *x, double *y)
{
    /* TODO(task 3): share out the rows. */
    (void)matrix;
    (void)x;
    (void)y;
}
