/* Task 3: a sparse matrix times a vector, in both forms. */
#include "spmv.h"

void spmv_coo(const struct coo *matrix, const double *x, double *y)
{
    for (int r = 0; r < matrix->rows; r++)
        y[r] = 0;
#pragma omp parallel for
    for (int i = 0; i < matrix->count; i++) {
#pragma omp atomic
        y[matrix->entries[i].row] += matrix->entries[i].value * x[matrix->entries[i].column];
    }
}

void spmv_csr(const struct csr *matrix, const double *x, double *y)
{
#pragma omp parallel for
    for (int r = 0; r < matrix->rows; r++) {
        y[r] = 0;
        for (int k = matrix->row_ptr[r]; k < matrix->row_ptr[r + 1]; k++)
            y[r] += matrix->value[k] * x[matrix->column[k]];
    }
}
