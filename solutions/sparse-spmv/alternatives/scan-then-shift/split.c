/* Task 4: giving each thread the same number of non-zeros. */
#include "split.h"

void split_rows(const struct csr *matrix, int parts, int *first_row)
{
    const long total = matrix->row_ptr[matrix->rows];
    for (int p = 0; p < parts; p++) {
        const long target = total * p / parts;
        int low = 0;
        int high = matrix->rows;
        while (low < high) {
            const int middle = (low + high) / 2;
            if (matrix->row_ptr[middle] < target)
                low = middle + 1;
            else
                high = middle;
        }
        first_row[p] = low;
    }
    first_row[parts] = matrix->rows;
}

void spmv_split(const struct csr *matrix, int parts, const int *first_row, const double *x,
                double *y)
{
#pragma omp parallel for num_threads(parts)
    for (int p = 0; p < parts; p++) {
        for (int r = first_row[p]; r < first_row[p + 1]; r++) {
            y[r] = 0;
            for (int k = matrix->row_ptr[r]; k < matrix->row_ptr[r + 1]; k++)
                y[r] += matrix->value[k] * x[matrix->column[k]];
        }
    }
}
