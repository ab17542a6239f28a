/* Task 3 with a private y for each thread, and with rows fetched one at a time. */
#include "spmv.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

void spmv_coo(const struct coo *matrix, const double *x, double *y)
{
    const int rows = matrix->rows;
    if (rows == 0)
        return;
    memset(y, 0, (size_t)rows * sizeof *y);
#pragma omp parallel
    {
        double *own = calloc((size_t)rows, sizeof *own);
        if (!own)
            err(1, "spmv_coo");
#pragma omp for nowait
        for (int i = 0; i < matrix->count; i++)
            own[matrix->entries[i].row] += matrix->entries[i].value * x[matrix->entries[i].column];
        for (int row = 0; row < rows; row++) {
            if (own[row] != 0) {
#pragma omp atomic
                y[row] += own[row];
            }
        }
        free(own);
    }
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
