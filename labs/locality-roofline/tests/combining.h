/* How the tests call combine, and what they expect. */
#ifndef COMBINING_H
#define COMBINING_H

#include "fuse.h"
#include "trial.h"

static void call_combine(void *argument)
{
    const struct trial *trial = argument;
    combine(trial->output, trial->inputs[0], trial->inputs[1], trial->inputs[2], trial->inputs[3],
            trial->columns);
}

static double expected_element(const struct trial *trial, size_t row, size_t column)
{
    (void)row;
    const double c = trial->inputs[2][column];
    return trial->inputs[0][column] * c + trial->inputs[1][column] * c + trial->inputs[3][column];
}

static const struct kernel combining = {"e", 4, SAME_SHAPE, call_combine, expected_element};

#endif
