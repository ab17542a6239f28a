/* Task 2: from a list of entries to compressed rows. */
#include "convert.h"

#include "scan.h"

#include <stdlib.h>

bool coo_to_csr(const struct coo *coo, struct csr *csr)
{
    /* TODO(task 2): put the entries in order, add up repeats, and scan the rows' counts. */
    (void)coo;
    (void)csr;
    return true;
}
