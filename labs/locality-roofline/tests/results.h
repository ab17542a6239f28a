/* What only the tests under the plain checker try: long sides, and sides that no int holds. */
#ifndef RESULTS_H
#define RESULTS_H

#include "checkers/core/huge.h"
#include "trial.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONG_SIDE = 100003,
    PAGES_BYTES = 64 * 1024 /* A whole number of pages, on any Linux. */
};

/* In an int or an unsigned, this length is 10. */
#define HUGE_LENGTH (((size_t)1 << 32) + 10)

/* With this side, an index that passes through either goes to WRAPPED_CELL, not to the second row.
 */
#define WRAPPED_CELL ((size_t)1 << 24)
#define HUGE_SIDE (((size_t)1 << 32) + WRAPPED_CELL)

static inline void try_results(const struct kernel *kernel)
{
    const bool has_rows = kernel->input_count == 1;
    try_awkward_shapes(kernel, EXACT);
    try_awkward_shapes(kernel, SHIFTED);
    try_shape(kernel, has_rows ? 3 : 1, LONG_SIDE, SHIFTED);
    if (has_rows)
        try_shape(kernel, LONG_SIDE, 3, SHIFTED);
}

/* A right answer is stopped long before it reaches the cells that may not be touched here. */
static inline double *trapped_array(size_t cells)
{
    double *array = huge_array(cells * sizeof *array);
    CHECK(cells < WRAPPED_CELL || mprotect(array + WRAPPED_CELL, PAGES_BYTES, PROT_NONE) == 0,
          "the test has run out of memory");
    return array;
}

/* The call could never finish, so the checker ends the process once it is well under way. */
static inline void start_huge_shape(const struct kernel *kernel, size_t rows, size_t columns)
{
    check_trying(
        "starting on %zu row%s of %zu columns, where a size or an index that passes through "
        "an int goes astray",
        rows, plural(rows), columns);
    struct trial trial = {
        .rows = rows,
        .columns = columns,
        .output = trapped_array(kernel->output_shape == ONE_ROW ? columns : rows * columns)};
    double *zeroes = trapped_array(rows * columns);
    for (int input = 0; input < kernel->input_count; input++)
        trial.inputs[input] = zeroes;
    huge_pass_after(200000);
    kernel->call(&trial);
    CHECK(false,
          "It returned long before it could have finished. Does a size pass through an int?");
}

/* A tall shape and a wide one. Each ends its process, so the first runs in a child, and this comes
 * last in a test. */
static inline void try_huge_shapes(const struct kernel *kernel, size_t tall_rows,
                                   size_t wide_columns)
{
    const pid_t child = fork();
    if (child == 0)
        start_huge_shape(kernel, tall_rows, 3);
    int status = 0;
    CHECK(child > 0 && waitpid(child, &status, 0) == child, "the test cannot start a process");

    /* A child that failed has told the runner why. */
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    if (status != 0)
        _exit(1);
    start_huge_shape(kernel, 3, wide_columns);
}

#endif
