/* Compares the result of coo_to_csr with the matrix from which its list was made. */
#ifndef ROWS_H
#define ROWS_H

#include "samples.h"

static inline int entries_in_row(const struct coo *coo, int row)
{
    int count = 0;
    for (int i = 0; i < coo->count; i++)
        count += coo->entries[i].row == row;
    return count;
}

static inline void check_row_ptr(const struct coo *coo, const struct csr *got,
                                 const struct csr *expected)
{
    CHECK(got->row_ptr[0] == 0, "Expected 0 in row_ptr[0], got %d. %s", got->row_ptr[0],
          got->row_ptr[0] == POISON_INT ? "It was never written." : "Does your scan pass task 1?");
    for (int row = 0; row < expected->rows; row++) {
        const int length = expected->row_ptr[row + 1] - expected->row_ptr[row];
        const int end = got->row_ptr[row + 1];
        if (end == expected->row_ptr[row + 1])
            continue;
        const int listed = entries_in_row(coo, row);
        const char *cause = "row_ptr is the exclusive scan of the rows' counts.";
        if (length == 0 || (row + 1 < expected->rows && entries_in_row(coo, row + 1) == 0))
            cause =
                "An empty row needs its element of row_ptr too: it starts where the next row does.";
        if (listed > length && end - got->row_ptr[row] > length &&
            end - got->row_ptr[row] <= listed)
            cause = "Some entries are at the same place. They must become one non-zero.";
        if (length > 0 && end >= got->row_ptr[row] && end - got->row_ptr[row] < length)
            cause = "A non-zero is missing. Entries merge only if both row and column are the "
                    "same, and\n"
                    "a value of 0 is kept.";
        CHECK(
            false,
            "Expected %d in row_ptr[%d], got %d%s.\nRow %d has %d in the list, in %d column%s.\n%s",
            expected->row_ptr[row + 1], row + 1, end, end == POISON_INT ? " (never written)" : "",
            row, listed, length, plural(length), cause);
    }
}

static inline void check_row(const struct csr *got, const struct csr *expected, int row)
{
    for (int k = expected->row_ptr[row]; k < expected->row_ptr[row + 1]; k++)
        CHECK(got->column[k] == expected->column[k],
              "Expected %d in column[%d], which belongs to row %d, got %d.\n"
              "The list may come in any order. The rows must not, nor the columns within a row.",
              expected->column[k], k, row, got->column[k]);
    for (int k = expected->row_ptr[row]; k < expected->row_ptr[row + 1]; k++)
        CHECK(got->value[k] == expected->value[k],
              "Expected %.15g in value[%d], for row %d and column %d, got %.15g.\n"
              "A value moves with its column, and entries at the same place add up.",
              expected->value[k], k, row, expected->column[k], got->value[k]);
}

/* Room for the result of converting coo. */
static inline struct csr room_for(const struct coo *coo)
{
    return (struct csr){coo->rows, coo->columns, poisoned_array(coo->rows + 1, sizeof(int)),
                        poisoned_array(coo->count, sizeof(int)),
                        poisoned_array(coo->count, sizeof(double))};
}

static inline void check_rows(const struct coo *coo, const struct csr *got,
                              const struct csr *expected)
{
    CHECK(got->rows == expected->rows && got->columns == expected->columns,
          "coo_to_csr changed csr's number of rows or columns.");
    check_row_ptr(coo, got, expected);
    for (int row = 0; row < coo->rows; row++)
        check_row(got, expected, row);
}

#endif
