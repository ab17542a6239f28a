/* Task 4: giving each thread the same number of non-zeros. Read matrix.h and costs.h first.
 *
 * A split cuts the rows into `parts` runs, 1 or more. Part p has the rows r with
 * first_row[p] <= r < first_row[p + 1], and may have none. So first_row has parts + 1 elements,
 * starts at 0, never decreases, and ends at the number of rows. */
#ifndef SPLIT_H
#define SPLIT_H

#include "costs.h"
#include "matrix.h"

enum {
    SPLIT_WORK_PER_PART = 300,
    BALANCED_PERCENT = 16
};

/* Fills first_row with a split in which no part has more non-zeros than an equal share, rounded up,
 * plus those of the matrix's longest row. It reads only rows and row_ptr. There may be as many as
 * INT_MAX non-zeros.
 *
 * One thread may do it all. For full points it takes at most SPLIT_WORK_PER_PART units of work for
 * each part, on a matrix of some 50,000 rows. */
void split_rows(const struct csr *matrix, int parts, int *first_row);

/* Computes y as spmv_csr does, by any split that it is given: all of a part goes to one thread. The
 * team may be smaller or larger than parts, and you may ask for a team of that size.
 *
 * Take a matrix whose rows differ greatly in length, though none has over 2% of the non-zeros, and
 * split_rows's split into MODEL_THREADS parts. For full points spmv_split is then efficient, with
 * each non-zero an item, and no thread makes over BALANCED_PERCENT of the accesses to values. */
void spmv_split(const struct csr *matrix, int parts, const int *first_row, const double *x,
                double *y);

#endif
