/* How the tests call column_sums, and what they expect. */
#ifndef SUMMING_H
#define SUMMING_H

#include "sums.h"
#include "trial.h"

static void call_sums(void *argument)
{
    const struct trial *trial = argument;
    column_sums(trial->output, trial->inputs[0], trial->rows, trial->columns);
}

static double expected_sum(const struct trial *trial, size_t row, size_t column)
{
    (void)row;
    double sum = 0;
    for (size_t i = 0; i < trial->rows; i++)
        sum += trial->inputs[0][i * trial->columns + column];
    return sum;
}

static const struct kernel summing = {"sums", 1, ONE_ROW, call_sums, expected_sum};

#endif
