/* Task 2: from a list of entries to compressed rows. Read matrix.h and costs.h first. */
#ifndef CONVERT_H
#define CONVERT_H

#include "costs.h"
#include "matrix.h"

#include <stdbool.h>

enum {
    CONVERT_WORK = 200,
    CONVERT_BYTES = 64
};

/* Makes csr the same matrix as coo. The caller has set csr's rows and columns, and given it room:
 * rows + 1 elements in row_ptr, and coo->count each in column and value. Entries at one place
 * become one non-zero, even if they add up to 0. Returns false if memory runs out, and only then.
 *
 * One thread may do it all. For full points it takes at most CONVERT_WORK units of work and
 * CONVERT_BYTES of heap for each entry, row and column, even if one row has most of the entries. */
bool coo_to_csr(const struct coo *coo, struct csr *csr);

#endif
