/* Task 2: from a list of entries to compressed rows. */
#include "convert.h"

#include "scan.h"

#include <stdlib.h>

static int by_place(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

bool coo_to_csr(const struct coo *coo, struct csr *csr)
{
    struct entry *sorted = malloc(((size_t)coo->count + 1) * sizeof *sorted);
    int *counts = calloc((size_t)coo->rows + 1, sizeof *counts);
    if (!sorted || !counts) {
        free(sorted);
        free(counts);
        return false;
    }
    for (int i = 0; i < coo->count; i++)
        sorted[i] = coo->entries[i];
    qsort(sorted, (size_t)coo->count, sizeof *sorted, by_place);
    int kept = 0;
    for (int i = 0; i < coo->count; i++) {
        if (i > 0 && by_place(&sorted[i - 1], &sorted[i]) == 0) {
            csr->value[kept - 1] += sorted[i].value;
            continue;
        }
        csr->column[kept] = sorted[i].column;
        csr->value[kept++] = sorted[i].value;
        counts[sorted[i].row]++;
    }
    exclusive_scan(counts, coo->rows, csr->row_ptr);
    free(sorted);
    free(counts);
    return true;
}
