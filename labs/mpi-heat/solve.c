/* Sweeps the plate until it has settled. */
#include "heat.h"

double sweep_plain(struct part *strip, enum colour colour, MPI_Comm comm)
{
    /* TODO(task 3): fill the ghosts, and update every row with strip->update. */
    (void)strip, (void)colour, (void)comm;
    return 0;
}

int solve(struct part *part, sweep_function *sweep, struct stopping stopping, MPI_Comm comm)
{
    /* TODO(task 3): take steps until all ranks agree to stop. */
    (void)part, (void)sweep, (void)stopping, (void)comm;
    return 0;
}
