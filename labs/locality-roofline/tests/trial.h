/* One call of a kernel, on seeded inputs and a poisoned output. */
#ifndef TRIAL_H
#define TRIAL_H

#include "check.h"
#include "generator.h"
#include "labkit_helpers.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INPUTS = 4,
    GUARD = 128, /* Elements: a whole number of cache lines. */
    /* Inputs are quarters with this many bits: a float or an integer cannot hold them, and results
     * are exact in whatever order they are added. */
    VALUE_BITS = 25
};

/* The shapes on which misses are counted. */
enum {
    SUMS_ROWS = 1201,
    SUMS_COLUMNS = 307,
    FUSE_COUNT = 100003,
    PRIME_ROWS = 719,
    PRIME_COLUMNS = 701,
    CONFLICT_SIDE = 512,
    WIDE_ROWS = 29,
    WIDE_COLUMNS = 12007,
    TALL_ROWS = 3001,
    TALL_COLUMNS = 131
};

/* Where arrays come from, and how many guard elements lie on each side of one. */
struct layout {
    void *(*allocate)(size_t bytes);
    size_t before;
    size_t after;
};

/* The plain checker reports any access outside a block, so it needs no guards. The second of these
 * starts an array at an odd multiple of 8 bytes. The third is for Cachegrind. */
static const struct layout EXACT = {malloc, 0, 0};
static const struct layout SHIFTED = {malloc, 1, 0};
static const struct layout GUARDED = {malloc, GUARD, GUARD};

/* No right result is negative. */
#define POISON (-7e99)
#define INPUT_GUARD (-3e77)

struct trial {
    struct layout layout;
    size_t rows; /* Of each input. */
    size_t columns;
    size_t output_rows;
    size_t output_columns;
    double *inputs[MAX_INPUTS];
    double *originals[MAX_INPUTS]; /* Copies, which show whether an input was changed. */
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

/* Some tests run under Cachegrind, where a loop of their own costs far more than memcpy. */
static inline void fill(double *array, size_t count, double value)
{
    if (count > 0)
        array[0] = value;
    for (size_t done = 1; done < count; done *= 2)
        memcpy(array + done, array, (done < count - done ? done : count - done) * sizeof *array);
}

static inline double *filled_array(size_t count, double value, struct layout layout)
{
    const size_t total = layout.before + count + layout.after;
    double *block = layout.allocate(total * sizeof *block);
    CHECK(block, "the test has run out of memory");
    fill(block, total, value);
    return block + layout.before;
}

/* A linear congruential generator, for the same reason: it makes no calls. */
static inline void fill_randomly(double *array, size_t count, uint64_t state)
{
    for (const double *end = array + count; array < end; array++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        *array = 0.25 * (int)(state >> (64 - VALUE_BITS));
    }
}

static inline struct trial trial_start(const struct kernel *kernel, size_t rows, size_t columns,
                                       struct layout layout)
{
    if (kernel->input_count > 1)
        check_trying("working on arrays of %zu element%s", columns, plural(columns));
    else
        check_trying("working on %zu row%s of %zu column%s", rows, plural(rows), columns,
                     plural(columns));

    struct trial trial = {.layout = layout, .rows = rows, .columns = columns};
    trial.output_rows = kernel->output_shape == ONE_ROW  ? 1
                        : kernel->output_shape == TURNED ? columns
                                                         : rows;
    trial.output_columns = kernel->output_shape == TURNED ? rows : columns;
    trial.output = filled_array(trial.output_rows * trial.output_columns, POISON, layout);

    struct generator numbers = {check_seed() + rows + columns};
    const size_t count = rows * columns;
    for (int input = 0; input < kernel->input_count; input++) {
        trial.inputs[input] = filled_array(count, INPUT_GUARD, layout);
        fill_randomly(trial.inputs[input], count, generator_next(&numbers));
        trial.originals[input] = malloc((count + 1) * sizeof(double));
        CHECK(trial.originals[input], "the test has run out of memory");
        memcpy(trial.originals[input], trial.inputs[input], count * sizeof(double));
    }
    return trial;
}

static inline void check_inputs(const struct kernel *kernel, const struct trial *trial)
{
    const size_t bytes = trial->rows * trial->columns * sizeof(double);
    for (int input = 0; input < kernel->input_count; input++)
        CHECK(memcmp(trial->inputs[input], trial->originals[input], bytes) == 0,
              "An input array was changed. Only %s may be written.", kernel->output_name);
}

static inline void check_guards(const char *name, const struct trial *trial)
{
    const size_t count = trial->output_rows * trial->output_columns;
    for (size_t i = 0; i < trial->layout.after; i++)
        CHECK(trial->output[count + i] == POISON,
              "%s has %zu element%s, but %s[%zu] was written, past its end.", name, count,
              plural(count), name, count + i);
    for (size_t i = 1; i <= trial->layout.before; i++)
        CHECK(*(trial->output - i) == POISON, "%s[-%zu] was written, before the array's start.",
              name, i);
}

static inline const char *diagnosis(double got, double expected)
{
    if (got < POISON / 1e9)
        return "\nThat comes from the garbage that the output held before the call.";
    if (got < 0)
        return "\nThat seems to come from outside an input array.";
    if (fabs(got - expected) < 1e-6 * expected + 1)
        return "\nThat is close. Did a value pass through a float or an integer?";
    return "";
}

/* Fails the test, for a cell of the output that is not what was expected. */
static inline void reject_cell(const struct kernel *kernel, const struct trial *trial, size_t row,
                               size_t column)
{
    const size_t i = row * trial->output_columns + column;
    const double expected = kernel->expected(trial, row, column);
    const double got = trial->output[i];
    const bool is_sum = kernel->output_shape == ONE_ROW;
    char cell[100];
    if (is_sum || kernel->input_count > 1)
        snprintf(cell, sizeof cell, "%s[%zu]", kernel->output_name, i);
    else
        snprintf(cell, sizeof cell, "%s[%zu] (row %zu, column %zu)", kernel->output_name, i, row,
                 column);

    CHECK(expected != POISON, "%s should be left alone, but was set to %.17g.", cell, got);
    /* The poison is so large that adding to it leaves it as it was. */
    CHECK(got != POISON,
          "%s should be %.17g, but was never set%s.\n"
          "It still holds the garbage from before the call.",
          cell, expected, is_sum ? ", or only added to" : "");
    CHECK(got == expected, "%s should be %.17g, but is %.17g.%s", cell, expected, got,
          diagnosis(got, expected));
}

/* Checks all that the call did, and frees the originals. */
static inline void trial_finish(const struct kernel *kernel, const struct trial *trial)
{
    check_guards(kernel->output_name, trial);
    check_inputs(kernel, trial);
    const double *got = trial->output;
    for (size_t row = 0; row < trial->output_rows; row++)
        for (size_t column = 0; column < trial->output_columns; column++)
            if (*got++ != kernel->expected(trial, row, column))
                reject_cell(kernel, trial, row, column);
    for (int input = 0; input < kernel->input_count; input++)
        free(trial->originals[input]);
}

static inline void try_shape(const struct kernel *kernel, size_t rows, size_t columns,
                             struct layout layout)
{
    struct trial trial = trial_start(kernel, rows, columns, layout);
    kernel->call(&trial);
    trial_finish(kernel, &trial);
    free(trial.output - layout.before);
    for (int input = 0; input < kernel->input_count; input++)
        free(trial.inputs[input] - layout.before);
}

/* Sides on and around the likely sizes of a tile. A kernel with several inputs takes plain arrays.
 */
static inline void try_awkward_shapes(const struct kernel *kernel, struct layout layout)
{
    static const size_t sides[] = {1, 2, 3, 0, 7, 8, 9, 16, 18, 33, 67};
    static const size_t long_sides[] = {131, 256, 513, 514, 515, 1031, 4099};
    const bool has_rows = kernel->input_count == 1;
    const size_t count = sizeof sides / sizeof *sides;
    for (size_t i = 0; i < (has_rows ? count : 1); i++)
        for (size_t j = 0; j < count; j++)
            try_shape(kernel, sides[i], sides[j], layout);
    for (size_t i = 0; i < sizeof long_sides / sizeof *long_sides; i++) {
        try_shape(kernel, has_rows ? 4 : 1, long_sides[i], layout);
        if (has_rows)
            try_shape(kernel, long_sides[i], 3, layout);
    }
}

#endif
