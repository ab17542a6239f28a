/* Task 3: a sparse matrix times a vector, in both forms. Read matrix.h and costs.h first.
 *
 * Both functions set y to the product of the matrix and x, whatever y held before. x has an element
 * for each column, and y one for each row. Sums are in double, and may be taken in any order.
 *
 * The accesses to the matrix's values must be "shared", as costs.h defines it. For full points each
 * function must be "efficient" on a matrix whose rows are all long, and about equally long, where
 * each entry is one item. */
#ifndef SPMV_H
#define SPMV_H

#include "costs.h"
#include "matrix.h"

void spmv_coo(const struct coo *matrix, const double *x, double *y);

/* For full points it also synchronises at most once for every CSR_NON_ZEROS_PER_SYNCHRONISATION
 * non-zeros. An atomic, a lock, a barrier and fetching a chunk of a loop all count. */
void spmv_csr(const struct csr *matrix, const double *x, double *y);

enum {
    CSR_NON_ZEROS_PER_SYNCHRONISATION = 10
};

#endif
