/* One call of a kernel, on seeded inputs and a poisoned output, with guards round every array. */
#ifndef TRIAL_H
#define TRIAL_H

#include "check.h"
#include "generator.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum {
    MOST_INPUTS = 4,
    GUARD = 128, /* Elements on each side of an array: a whole number of cache lines. */
    /* Inputs are whole numbers below this, so results are exact in whatever order they are added.
     */
    VALUE_LIMIT = 1 << 25
};

/* No right result is negative. */
#define POISON (-7e99)
#define INPUT_GUARD (-3e77)

struct trial {
    size_t rows; /* Of each input. */
    size_t columns;
    size_t output_rows;
    size_t output_columns;
    double *inputs[MOST_INPUTS];
    double *output;
};

struct kernel {
    const char *output_name;
    int input_count;
    enum {
        SAME_SHAPE,
        ONE_ROW,
        TURNED
    } output_shape;
    void (*call)(void *trial);
    /* One cell of the output, or POISON if it must be left alone. */
    double (*expected)(const struct trial *trial, size_t row, size_t column);
};

static inline double *guarded_array(size_t count, double fill, void *(*allocate)(size_t))
{
    double *block = allocate((GUARD + count + GUARD) * sizeof *block);
    CHECK(block, "the test has run out of memory");
    for (size_t i = 0; i < GUARD + count + GUARD; i++)
        block[i] = fill;
    return block + GUARD;
}

static inline struct trial trial_start(const struct kernel *kernel, size_t rows, size_t columns,
                                       void *(*allocate)(size_t))
{
    if (kernel->input_count > 1)
        check_trying("working on arrays of %zu elements", columns);
    else
        check_trying("working on %zu rows of %zu columns", rows, columns);

    struct trial trial = {.rows = rows, .columns = columns};
    trial.output_rows = kernel->output_shape == ONE_ROW  ? 1
                        : kernel->output_shape == TURNED ? columns
                                                         : rows;
    trial.output_columns = kernel->output_shape == TURNED ? rows : columns;
    trial.output = guarded_array(trial.output_rows * trial.output_columns, POISON, allocate);

    struct generator numbers = {check_seed() + rows + columns};
    for (int input = 0; input < kernel->input_count; input++) {
        trial.inputs[input] = guarded_array(rows * columns, INPUT_GUARD, allocate);
        for (size_t i = 0; i < rows * columns; i++)
            trial.inputs[input][i] = generator_below(&numbers, VALUE_LIMIT);
    }
    return trial;
}

static inline void check_inputs(const struct kernel *kernel, const struct trial *trial)
{
    struct generator numbers = {check_seed() + trial->rows + trial->columns};
    for (int input = 0; input < kernel->input_count; input++)
        for (size_t i = 0; i < trial->rows * trial->columns; i++)
            CHECK(trial->inputs[input][i] == generator_below(&numbers, VALUE_LIMIT),
                  "element %zu of an input was changed. Only %s may be written.", i,
                  kernel->output_name);
}

static inline void check_guards(const char *name, const double *output, size_t count)
{
    for (size_t i = 0; i < GUARD; i++) {
        CHECK(output[count + i] == POISON,
              "%s has %zu elements, but %s[%zu] was written, past its end.", name, count, name,
              count + i);
        CHECK(*(output - 1 - i) == POISON, "%s[-%zu] was written, before the array's start.", name,
              i + 1);
    }
}

static inline const char *diagnosis(double got)
{
    if (got < POISON / 1e9)
        return " That comes from the rubbish that the output held before the call.";
    return got < 0 ? " That seems to come from outside an input array." : "";
}

static inline void trial_check(const struct kernel *kernel, const struct trial *trial)
{
    const char *name = kernel->output_name;
    check_guards(name, trial->output, trial->output_rows * trial->output_columns);
    check_inputs(kernel, trial);
    for (size_t row = 0; row < trial->output_rows; row++) {
        for (size_t column = 0; column < trial->output_columns; column++) {
            const size_t i = row * trial->output_columns + column;
            const double expected = kernel->expected(trial, row, column);
            const double got = trial->output[i];
            if (got == expected)
                continue;
            CHECK(expected != POISON,
                  "%s[%zu] (row %zu, column %zu) should be left alone, but was set to %.17g.", name,
                  i, row, column, got);
            CHECK(got != POISON,
                  "%s[%zu] (row %zu, column %zu) should be %.17g, but was never set: it still "
                  "holds the rubbish from before the call.",
                  name, i, row, column, expected);
            CHECK(got == expected, "%s[%zu] (row %zu, column %zu) should be %.17g, but is %.17g.%s",
                  name, i, row, column, expected, got, diagnosis(got));
        }
    }
}

static inline void try_shape(const struct kernel *kernel, size_t rows, size_t columns)
{
    struct trial trial = trial_start(kernel, rows, columns, malloc);
    kernel->call(&trial);
    trial_check(kernel, &trial);
    free(trial.output - GUARD);
    for (int input = 0; input < kernel->input_count; input++)
        free(trial.inputs[input] - GUARD);
}

/* Sides on and around the likely sizes of a tile. A kernel with several inputs takes plain arrays.
 */
static inline void try_awkward_shapes(const struct kernel *kernel)
{
    static const size_t sides[] = {1, 2, 3, 0, 7, 8, 9, 16, 18, 33, 67};
    static const size_t long_sides[] = {131, 256, 513, 514, 515, 1031, 4099};
    const bool has_rows = kernel->input_count == 1;
    const size_t count = sizeof sides / sizeof *sides;
    for (size_t i = 0; i < (has_rows ? count : 1); i++)
        for (size_t j = 0; j < count; j++)
            try_shape(kernel, sides[i], sides[j]);
    for (size_t i = 0; i < sizeof long_sides / sizeof *long_sides; i++) {
        try_shape(kernel, has_rows ? 4 : 1, long_sides[i]);
        if (has_rows)
            try_shape(kernel, long_sides[i], 3);
    }
}

#endif
