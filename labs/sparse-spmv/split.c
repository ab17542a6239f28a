/* Task 4: giving each thread the same number of non-zeros. */
#include "split.h"

void split_rows(const struct csr *matrix, int parts, int *first_row)
{
    /* TODO(task 4): for each part, find the row where its share of the non-zeros starts. */
    (void)matrix;
    (void)parts;
    (void)first_row;
}

void spmv_split(const struct csr *matrix, int parts, const int *first_row, const double *x,
                double *y)
{
    /* TODO(task 4): share out the parts. */
    (void)matrix;
    (void)parts;
    (void)first_row;
    (void)x;
    (void)y;
}
