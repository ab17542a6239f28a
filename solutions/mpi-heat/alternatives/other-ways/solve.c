/* Rows are updated from the bottom up, and the ranks vote instead of sharing their changes. */
#include "heat.h"

#include <math.h>

double sweep_plain(struct part *strip, enum colour colour, MPI_Comm comm)
{
    exchange_rows(strip, comm);
    double change = 0;
    for (int row = strip->rows.count; row > 0; row--)
        change = fmax(change, strip->update(strip, colour, row - 1, row));
    return change;
}

int solve(struct part *part, sweep_function *sweep, struct stopping stopping, MPI_Comm comm)
{
    int steps = 0;
    int all_settled = 0;
    while (!all_settled && steps < stopping.most_steps) {
        int settled = sweep(part, RED, comm) <= stopping.tolerance;
        settled &= sweep(part, BLACK, comm) <= stopping.tolerance;
        if (++steps % stopping.period == 0)
            MPI_Allreduce(&settled, &all_settled, 1, MPI_INT, MPI_LAND, comm);
    }
    return steps;
}
