/* Sweeps the plate until it has settled. */
#include "heat.h"

#include <math.h>

double sweep_plain(struct part *strip, enum colour colour, MPI_Comm comm)
{
    exchange_rows(strip, comm);
    return strip->update(strip, colour, 0, strip->rows.count);
}

int solve(struct part *part, sweep_function *sweep, struct stopping stopping, MPI_Comm comm)
{
    for (int step = 1; step <= stopping.most_steps; step++) {
        /* Two statements, since C may evaluate a call's arguments in any order. */
        const double red = sweep(part, RED, comm);
        const double black = sweep(part, BLACK, comm);
        if (step % stopping.period != 0)
            continue;

        /* Every rank gets the same number, and so makes the same decision. */
        double change = fmax(red, black);
        MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, comm);
        if (change <= stopping.tolerance)
            return step;
    }
    return stopping.most_steps;
}
