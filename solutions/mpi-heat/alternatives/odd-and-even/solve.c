/* Sweeps the plate until it has settled. */
#include "heat.h"

double sweep_plain(struct part *strip, enum colour colour, MPI_Comm comm)
{
    exchange_rows(strip, comm);
    return strip->update(strip, colour, 0, strip->rows.count);
}

int solve(struct part *part, sweep_function *sweep, struct stopping stopping, MPI_Comm comm)
{
    int steps = 0;
    int settled = 0;
    while (!settled && steps < stopping.most_steps) {
        const double red = sweep(part, RED, comm);
        const double black = sweep(part, BLACK, comm);
        steps++;
        if (steps % stopping.period == 0) {
            const int mine = red <= stopping.tolerance && black <= stopping.tolerance;
            MPI_Allreduce(&mine, &settled, 1, MPI_INT, MPI_LAND, comm);
        }
    }
    return steps;
}
