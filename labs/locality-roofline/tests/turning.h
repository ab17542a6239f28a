/* How the tests call transpose, and what they expect. */
#ifndef TURNING_H
#define TURNING_H

#include "transpose.h"
#include "trial.h"

static void call_transpose(void *argument)
{
    const struct trial *trial = argument;
    transpose(trial->output, trial->inputs[0], trial->rows, trial->columns);
}

static double expected_cell(const struct trial *trial, size_t row, size_t column)
{
    return trial->inputs[0][column * trial->columns + row];
}

static const struct kernel turning = {"to", 1, TURNED, call_transpose, expected_cell};

#endif
