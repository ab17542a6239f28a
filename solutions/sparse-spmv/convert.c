/* Task 2: from a list of entries to compressed rows. */
#include "convert.h"

#include "scan.h"

#include <stdlib.h>

static int compare_places(const void *left, const void *right)
{
    const struct entry *one = left;
    const struct entry *other = right;
    /* No index is negative, so the differences cannot overflow. */
    return one->row != other->row ? one->row - other->row : one->column - other->column;
}

/* Sorting has put the entries of one place side by side. */
static void merge_repeats(const struct entry *sorted, int count, struct csr *csr, int *row_counts)
{
    int stored = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && compare_places(&sorted[i - 1], &sorted[i]) == 0) {
            csr->value[stored - 1] += sorted[i].value;
        } else {
            csr->column[stored] = sorted[i].column;
            csr->value[stored++] = sorted[i].value;
            row_counts[sorted[i].row]++;
        }
    }
}

bool coo_to_csr(const struct coo *coo, struct csr *csr)
{
    /* One to spare, since a request for nothing may return NULL. */
    struct entry *sorted = malloc(((size_t)coo->count + 1) * sizeof *sorted);
    int *row_counts = calloc((size_t)coo->rows + 1, sizeof *row_counts);
    const bool allocated = sorted && row_counts;
    if (allocated) {
        for (int i = 0; i < coo->count; i++)
            sorted[i] = coo->entries[i];
        qsort(sorted, (size_t)coo->count, sizeof *sorted, compare_places);
        merge_repeats(sorted, coo->count, csr, row_counts);
        exclusive_scan(row_counts, coo->rows, csr->row_ptr);
    }
    free(sorted);
    free(row_counts);
    return allocated;
}
