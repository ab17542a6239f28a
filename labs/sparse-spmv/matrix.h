/* Two ways to store a sparse matrix. Rows and columns are numbered from 0. Any size may be 0, and
 * any row may be empty. An entry that is stored counts as a non-zero, even if its value is 0. */
#ifndef MATRIX_H
#define MATRIX_H

struct entry {
    int row;
    int column;
    double value;
};

/* Coordinate form: a list of entries, in any order. Entries at the same place add up. */
struct coo {
    int rows;
    int columns;
    int count;
    struct entry *entries;
};

/* Compressed sparse rows. Row r is column[k] and value[k], for row_ptr[r] <= k < row_ptr[r + 1].
 * So row_ptr has rows + 1 elements: the first is 0, and the last is the number of non-zeros.
 * Within a row the columns rise, and none comes twice. */
struct csr {
    int rows;
    int columns;
    int *row_ptr;
    int *column;
    double *value;
};

#endif
