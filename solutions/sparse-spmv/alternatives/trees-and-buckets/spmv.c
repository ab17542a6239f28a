/* Task 3 with a private y for each thread, and with rows fetched one at a time. */
#include "spmv.h"

#include <string.h>

void spmv_coo(const struct coo *matrix, const double *x, double *y)
{
    const int rows = matrix->rows;
    if (rows == 0)
        return;
    memset(y, 0, (size_t)rows * sizeof *y);
#pragma omp parallel for reduction(+ : y[:rows])
    for (int i = 0; i < matrix->count; i++)
        y[matrix->entries[i].row] += matrix->entries[i].value * x[matrix->entries[i].column];
}

void spmv_csr(const struct csr *matrix, const double *x, double *y)
{
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < matrix->rows; row++) {
        y[row] = 0;
        for (int k = matrix->row_ptr[row + 1] - 1; k >= matrix->row_ptr[row]; k--)
            y[row] += matrix->value[k] * x[matrix->column[k]];
    }
}
