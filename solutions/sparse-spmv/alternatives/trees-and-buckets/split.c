/* Task 4 with cuts that fall before each target, and a task for each part. */
#include "split.h"

void split_rows(const struct csr *matrix, int parts, int *first_row)
{
    const long share = ((long)matrix->row_ptr[matrix->rows] + parts - 1) / parts;
    first_row[0] = 0;
    for (int part = 1; part <= parts; part++) {
        int row = first_row[part - 1];
        for (int step = 1 << 30; step > 0; step /= 2)
            if (step <= matrix->rows - row && matrix->row_ptr[row + step] <= share * part)
                row += step;
        first_row[part] = row;
    }
}

void spmv_split(const struct csr *matrix, int parts, const int *first_row, const double *x,
                double *y)
{
#pragma omp parallel num_threads(parts)
#pragma omp single
    for (int part = 0; part < parts; part++) {
#pragma omp task
        for (int row = first_row[part]; row < first_row[part + 1]; row++) {
            y[row] = 0;
            for (int k = matrix->row_ptr[row]; k < matrix->row_ptr[row + 1]; k++)
                y[row] += matrix->value[k] * x[matrix->column[k]];
        }
    }
}
