/* How the tests call sweep, and what they expect. */
#ifndef SWEEPING_H
#define SWEEPING_H

#include "sweep.h"
#include "trial.h"

static void call_sweep(void *argument)
{
    const struct trial *trial = argument;
    sweep(trial->output, trial->inputs[0], trial->rows, trial->columns);
}

static double expected_mean(const struct trial *trial, size_t row, size_t column)
{
    if (row == 0 || column == 0 || row + 1 == trial->rows || column + 1 == trial->columns)
        return POISON;
    const double *cell = &trial->inputs[0][row * trial->columns + column];
    return (cell[-1] + cell[1] + *(cell - trial->columns) + cell[trial->columns]) / 4;
}

static const struct kernel sweeping = {"to", 1, SAME_SHAPE, call_sweep, expected_mean};

#endif
