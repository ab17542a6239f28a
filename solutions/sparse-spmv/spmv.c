/* Task 3: a sparse matrix times a vector, in both forms. */
#include "spmv.h"

void spmv_coo(const struct coo *matrix, const double *x, double *y)
{
#pragma omp parallel
    {
        /* This loop's barrier keeps any thread from adding to a row that is not yet clear. */
#pragma omp for
        for (int row = 0; row < matrix->rows; row++)
            y[row] = 0;

#pragma omp for
        for (int i = 0; i < matrix->count; i++) {
            const struct entry *entry = &matrix->entries[i];
            /* Another thread may have an entry of the same row. */
#pragma omp atomic
            y[entry->row] += entry->value * x[entry->column];
        }
    }
}

void spmv_csr(const struct csr *matrix, const double *x, double *y)
{
    /* One thread has all of a row, so its sum needs no protection. */
#pragma omp parallel for
    for (int row = 0; row < matrix->rows; row++) {
        double sum = 0;
        for (int k = matrix->row_ptr[row]; k < matrix->row_ptr[row + 1]; k++)
            sum += matrix->value[k] * x[matrix->column[k]];
        y[row] = sum;
    }
}
