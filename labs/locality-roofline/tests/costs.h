/* Holds a kernel's misses against the number of cache lines in its arrays. */
#ifndef COSTS_H
#define COSTS_H

#include "checkers/memory/misses.h"
#include "trial.h"

enum level {
    L1 = 1,
    L2
};

/* note is empty, or a line to add to a failure. */
static inline void check_misses(const struct kernel *kernel, size_t rows, size_t columns,
                                enum level level, double most_per_line, const char *note)
{
    struct trial trial =
        trial_start(kernel, rows, columns, (struct layout){cachegrind_array, GUARD, GUARD});
    const struct cache_counts counts = cachegrind_count(kernel->call, &trial);
    trial_finish(kernel, &trial);

    const size_t elements =
        (size_t)kernel->input_count * rows * columns + trial.output_rows * trial.output_columns;
    const double lines = (double)(elements * sizeof(double)) / SIMULATED_LINE_BYTES;
    const double misses = (double)(level == L1 ? counts.first_misses : counts.last_misses);
    const bool only_l1 = level == L1 && (double)counts.last_misses <= most_per_line * lines;
    CHECK(
        misses <= most_per_line * lines,
        "The result is right, but there are too many L%d misses: %.2f for each line.\n"
        "The target is at most %g. The arrays fill %.0f lines.\n%s%s\n%s",
        (int)level, misses / lines, most_per_line, lines,
        only_l1
            ? "L2 keeps lines until their next use. L1 has too little room, in all or in one set.\n"
            : "",
        note, cachegrind_picture());
}

#endif
