/* Task 4: giving each thread the same number of non-zeros. */
#include "split.h"

/* The first row that has at least `target` non-zeros before it. */
static int row_reaching(const struct csr *matrix, long target)
{
    int low = 0;
    int high = matrix->rows;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (matrix->row_ptr[middle] < target)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void split_rows(const struct csr *matrix, int parts, int *first_row)
{
    /* A long, because it is multiplied before it is divided. */
    const long non_zeros = matrix->row_ptr[matrix->rows];
    for (int part = 0; part < parts; part++)
        first_row[part] = row_reaching(matrix, non_zeros * part / parts);
    /* A search would stop short of any empty rows at the end. */
    first_row[parts] = matrix->rows;
}

void spmv_split(const struct csr *matrix, int parts, const int *first_row, const double *x,
                double *y)
{
    /* A loop over the parts is right however many threads OpenMP grants. */
#pragma omp parallel for
    for (int part = 0; part < parts; part++) {
        for (int row = first_row[part]; row < first_row[part + 1]; row++) {
            double sum = 0;
            for (int k = matrix->row_ptr[row]; k < matrix->row_ptr[row + 1]; k++)
                sum += matrix->value[k] * x[matrix->column[k]];
            y[row] = sum;
        }
    }
}
