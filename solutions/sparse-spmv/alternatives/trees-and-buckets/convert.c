/* Task 2 without comparisons: the entries are chained by column, then dealt to their rows. */
#include "convert.h"

#include "scan.h"

#include <stdlib.h>

/* Entries and columns are noted as their number plus one, so that 0 is none. */
struct notes {
    int *first_in_column;
    int *next_in_column;
    int *latest_column;
    int *lengths;
};

/* Takes the columns in order. It counts each row's non-zeros, and stores them if given a csr. */
static void deal(const struct coo *coo, const struct notes *notes, struct csr *csr)
{
    for (int row = 0; row < coo->rows; row++)
        notes->latest_column[row] = notes->lengths[row] = 0;
    for (int column = 0; column < coo->columns; column++) {
        for (int i = notes->first_in_column[column]; i > 0; i = notes->next_in_column[i]) {
            const struct entry entry = coo->entries[i - 1];
            const bool fresh = notes->latest_column[entry.row] != column + 1;
            notes->latest_column[entry.row] = column + 1;
            notes->lengths[entry.row] += fresh;
            if (csr) {
                const int k = csr->row_ptr[entry.row] + notes->lengths[entry.row] - 1;
                csr->column[k] = column;
                csr->value[k] = entry.value + (fresh ? 0 : csr->value[k]);
            }
        }
    }
}

bool coo_to_csr(const struct coo *coo, struct csr *csr)
{
    int *space = calloc(2 * (size_t)coo->rows + (size_t)coo->columns + (size_t)coo->count + 1,
                        sizeof *space);
    if (!space)
        return false;
    struct notes notes = {.lengths = space, .latest_column = space + coo->rows};
    notes.first_in_column = notes.latest_column + coo->rows;
    notes.next_in_column = notes.first_in_column + coo->columns;
    for (int i = 1; i <= coo->count; i++) {
        int *first = &notes.first_in_column[coo->entries[i - 1].column];
        notes.next_in_column[i] = *first;
        *first = i;
    }
    deal(coo, &notes, NULL);
    exclusive_scan(notes.lengths, coo->rows, csr->row_ptr);
    deal(coo, &notes, csr);
    free(space);
    return true;
}
