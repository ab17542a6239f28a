/* What only the tests under the plain checker try: long sides, and sides that no int holds. */
#ifndef RESULTS_H
#define RESULTS_H

#include "checkers/core/huge.h"
#include "trial.h"

#include <sys/mman.h>

enum {
    LONG_SIDE = 100003,
    PAGES_BYTES = 64 * 1024 /* A whole number of pages, on any Linux. */
};

/* In an int or an unsigned, this length is 10. */
#define HUGE_LENGTH (((size_t)1 << 32) + 10)

/* In an int, this side is negative. In an unsigned, twice this side is WRAPPED_CELL. */
#define WRAPPED_CELL ((size_t)1 << 21)
#define HUGE_SIDE (((size_t)1 << 31) + WRAPPED_CELL / 2)

static inline void try_results(const struct kernel *kernel)
{
    const bool has_rows = kernel->input_count == 1;
    try_awkward_shapes(kernel, EXACT);
    try_awkward_shapes(kernel, SHIFTED);
    try_shape(kernel, has_rows ? 3 : 1, LONG_SIDE, SHIFTED);
    if (has_rows)
        try_shape(kernel, LONG_SIDE, 3, SHIFTED);
}

/* The call cannot be left to finish, so this comes last: the test passes once it is under way. */
static inline void try_huge_call(const struct kernel *kernel, struct trial *trial)
{
    huge_pass_after(50000);
    kernel->call(trial);
    CHECK(false,
          "It returned long before it could have finished. Does a size pass through an int?");
}

/* For column_sums and combine. */
static inline void try_huge_length(const struct kernel *kernel, size_t rows, size_t columns)
{
    check_trying("starting on %zu row%s of %zu column%s", rows, plural(rows), columns,
                 plural(columns));
    struct trial trial = {
        .rows = rows, .columns = columns, .output = huge_array(columns * sizeof(double))};
    double *zeroes = huge_array(rows * columns * sizeof *zeroes);
    for (int input = 0; input < kernel->input_count; input++)
        trial.inputs[input] = zeroes;
    try_huge_call(kernel, &trial);
}

/* A right answer is stopped long before it reaches the cells that may not be touched here. */
static inline double *trapped_matrix(size_t cells)
{
    const size_t reach = (size_t)1 << 31;
    double *matrix = (double *)huge_array((reach + cells) * sizeof *matrix) + reach;
    CHECK(mprotect(matrix - reach, reach * sizeof *matrix, PROT_NONE) == 0 &&
              mprotect(matrix + WRAPPED_CELL, PAGES_BYTES, PROT_NONE) == 0,
          "the test has run out of memory");
    return matrix;
}

/* For transpose and sweep, whose first tile spans several rows. */
static inline void try_huge_rows(const struct kernel *kernel)
{
    const size_t rows = 4;
    check_trying(
        "starting on %zu rows of %zu columns, where an index that passes through an int or "
        "an unsigned leads to a crash",
        rows, HUGE_SIDE);
    struct trial trial = {.rows = rows,
                          .columns = HUGE_SIDE,
                          .inputs = {trapped_matrix(rows * HUGE_SIDE)},
                          .output = huge_array(rows * HUGE_SIDE * sizeof(double))};
    try_huge_call(kernel, &trial);
}

#endif
