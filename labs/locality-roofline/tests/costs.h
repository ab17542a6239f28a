/* Holds a kernel's misses against the number of cache lines in its arrays. */
#ifndef COSTS_H
#define COSTS_H

#include "checkers/memory/misses.h"
#include "trial.h"

enum level {
    L1 = 1,
    L2
};

static inline void check_misses(const struct kernel *kernel, size_t rows, size_t columns,
                                enum level level, double most_per_line)
{
    struct trial trial = trial_start(kernel, rows, columns, cachegrind_array);
    const struct cache_counts counts = cachegrind_count(kernel->call, &trial);
    trial_check(kernel, &trial);

    const size_t elements =
        (size_t)kernel->input_count * rows * columns + trial.output_rows * trial.output_columns;
    const double lines = (double)(elements * sizeof(double)) / SIMULATED_LINE_BYTES;
    const double misses = (double)(level == L1 ? counts.first_misses : counts.last_misses);
    CHECK(misses <= most_per_line * lines,
          "The result is right, but there are too many L%d misses: %.2f for each line, and the "
          "target is at most %g. The arrays fill %.0f lines.\n\n%s",
          (int)level, misses / lines, most_per_line, lines, cachegrind_picture());
}

#endif
