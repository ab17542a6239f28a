/* Matrices for the tests. Each is made up in compressed rows, together with its product, and is
 * only then taken apart into a list. Values are small multiples of a power of two, so every sum is
 * exact in any order. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "judge.h"
#include "matrix.h"

#include <math.h>

/* What y holds before a call. */
#define STALE 7000000.0

struct sample {
    struct csr csr;
    int non_zeros;
    double *x;
    double *product;
    uint64_t digest; /* Of csr and x, as they were made. */
};

enum disorder {
    IN_ORDER,
    SHUFFLED,
    REPEATED /* And shuffled. */
};

/* length(row, rows, numbers) says how many non-zeros a row has, up to the number of columns. */
typedef int row_length(int row, int rows, struct generator *numbers);

/* Some sizes get an empty first row, and some an empty last row. */
static inline int short_or_empty(int row, int rows, struct generator *numbers)
{
    if ((rows > 3 && row == rows / 2) || (rows % 4 == 3 && row == rows - 1) ||
        (rows > 7 && row == 0))
        return 0;
    return generator_between(numbers, row < 2 ? 2 : 0, 4);
}

/* Mostly rows of one non-zero or none, and one with more than 16 bits can count. */
static inline int one_very_long_row(int row, int rows, struct generator *numbers)
{
    return row == rows / 3 ? 66000 : generator_below(numbers, 8) < 3;
}

static inline uint64_t digest_inputs(const struct sample *sample)
{
    const struct csr *csr = &sample->csr;
    return digest(csr, 1, sizeof *csr) + digest(csr->row_ptr, csr->rows + 1, sizeof(int)) +
           digest(csr->column, sample->non_zeros, sizeof(int)) +
           digest(csr->value, sample->non_zeros, sizeof(double)) +
           digest(sample->x, csr->columns, sizeof(double));
}

static inline struct sample make_sample(int rows, int columns, row_length *length)
{
    struct generator numbers = {generator_mix(check_seed()) + (uint64_t)rows * 1000 +
                                (uint64_t)columns};
    struct sample sample = {
        .csr = {rows, columns, poisoned_array(rows + 1, sizeof(int)), NULL, NULL},
        .x = poisoned_array(columns, sizeof(double)),
        .product = poisoned_array(rows, sizeof(double))};
    struct csr *csr = &sample.csr;
    /* In a wide matrix, x has more digits than a float can hold. In another, some values do. */
    for (int column = 0; column < columns; column++)
        sample.x[column] = generator_between(&numbers, 1, 19) / 2.0 + (columns > 100 ? 1e8 : 0);

    csr->row_ptr[0] = 0;
    for (int row = 0; row < rows; row++) {
        const int wanted = length(row, rows, &numbers);
        sample.non_zeros += wanted < columns ? wanted : columns;
        csr->row_ptr[row + 1] = sample.non_zeros;
    }
    csr->column = poisoned_array(sample.non_zeros, sizeof *csr->column);
    csr->value = poisoned_array(sample.non_zeros, sizeof *csr->value);
    for (int row = 0, k = 0; row < rows; row++) {
        sample.product[row] = 0;
        for (int column = -1; k < csr->row_ptr[row + 1]; k++) {
            column += generator_between(&numbers, 1,
                                        (columns - 1 - column) / (csr->row_ptr[row + 1] - k));
            const double value = k % 11 == 10 ? 0
                                              : generator_between(&numbers, -5, 9) + 0.5 +
                                                    (columns <= 100 && k % 16 == 15 ? 1e8 : 0);
            csr->column[k] = column;
            csr->value[k] = value;
            sample.product[row] += value * sample.x[column];
        }
    }
    sample.digest = digest_inputs(&sample);
    return sample;
}

/* Taller than wide for some numbers of rows, and wider than tall for others. */
static inline struct sample small_sample(int rows)
{
    return make_sample(rows, rows == 7 ? 11 : (rows + 1) / 2, short_or_empty);
}

static inline struct sample large_sample(void)
{
    return make_sample(LARGE_COUNT, LARGE_COUNT, one_very_long_row);
}

/* x has an infinity, which must reach the one row that stores a 0 in its column, and no other. */
static inline struct sample infinite_sample(void)
{
    struct sample sample = {.csr = {2, 2, copy_of((int[]){0, 1, 2}, 3, sizeof(int)),
                                    copy_of((int[]){0, 1}, 2, sizeof(int)),
                                    copy_of((double[]){3, 0}, 2, sizeof(double))},
                            .non_zeros = 2,
                            .x = copy_of((double[]){2, INFINITY}, 2, sizeof(double)),
                            .product = copy_of((double[]){6, NAN}, 2, sizeof(double))};
    sample.digest = digest_inputs(&sample);
    return sample;
}

static inline void free_csr(const struct csr *csr)
{
    free(csr->row_ptr);
    free(csr->column);
    free(csr->value);
}

static inline void free_sample(const struct sample *sample)
{
    free_csr(&sample->csr);
    free(sample->x);
    free(sample->product);
}

/* The caller frees the entries. */
static inline struct coo take_apart(const struct sample *sample, enum disorder disorder)
{
    const struct csr *csr = &sample->csr;
    struct generator numbers = {check_seed()};
    struct entry *entries = poisoned_array(3 * sample->non_zeros, sizeof *entries);
    int count = 0;
    for (int row = 0, k = 0; k < sample->non_zeros; k++) {
        while (k == csr->row_ptr[row + 1])
            row++;
        double rest = csr->value[k];
        for (int repeats = disorder == REPEATED ? (k + 1) % 3 : 0; repeats > 0; repeats--) {
            entries[count] =
                (struct entry){row, csr->column[k], generator_between(&numbers, 1, 5) * 16};
            rest -= entries[count++].value;
        }
        entries[count++] = (struct entry){row, csr->column[k], rest};
    }
    for (int i = count - 1; disorder != IN_ORDER && i > 0; i--) {
        const int other = generator_between(&numbers, 0, i - 1);
        const struct entry moved = entries[i];
        entries[i] = entries[other];
        entries[other] = moved;
    }
    const struct coo coo = {csr->rows, csr->columns, count,
                            copy_of(entries, count, sizeof *entries)};
    free(entries);
    return coo;
}

/* A long one ends with a NaN, which survives any arithmetic that is meant to clear it. */
static inline double *stale_vector(int rows)
{
    double *y = poisoned_array(rows, sizeof *y);
    for (int row = 0; row < rows; row++)
        y[row] = rows > 7 && row == rows - 1 ? NAN : STALE;
    return y;
}

static inline const char *why_wrong(double got, double expected, int length)
{
    if (isnan(expected))
        return "The row stores a 0, which counts like any other entry, and x is infinite there.";
    if (isnan(got))
        return "y may hold anything before the call, even NaN, and 0 times NaN is NaN. Assign to\n"
               "each element before you read it.";
    if (got == STALE)
        return length == 0
                   ? "y still holds what it did before the call. An empty row's product is 0."
                   : "y still holds what it did before the call: that row was left out.";
    if (got == STALE + expected)
        return "That is the product plus what y held before the call: y was not cleared.";
    if (expected != 0 && got / expected > 0.9999 && got / expected < 1.0001)
        return "That is close. Is a sum kept in a float or an int?";
    if (expected != 0 && got / expected >= 2 && got / expected <= 64 &&
        got == expected * (int)(got / expected))
        return "That is a multiple of the product. Does every thread do the whole row?";
    return "Each of the row's non-zeros counts once, times the element of x for its column.";
}

/* Frees y. */
static inline void check_product(const struct sample *sample, double *y)
{
    CHECK(digest_inputs(sample) == sample->digest, "The matrix or x was changed.");
    for (int row = 0; row < sample->csr.rows; row++) {
        const int length = sample->csr.row_ptr[row + 1] - sample->csr.row_ptr[row];
        CHECK(isnan(sample->product[row]) ? isnan(y[row]) : y[row] == sample->product[row],
              "Expected %.15g in y[%d], got %.15g. The row has %d non-zero%s.\n%s",
              sample->product[row], row, y[row], length, plural(length),
              why_wrong(y[row], sample->product[row], length));
    }
    free(y);
    check_no_leak();
}

#endif
