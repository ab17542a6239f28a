/* Task 2: the ghost rows, then what they cost. */
#include "trial.h"

TASK(2);
CHECKER(mpi);

/* Leaves the trial open. */
static void exchange_and_check(struct trial *trial, enum spacing heights, int columns)
{
    strips_open(trial, "exchange_rows", heights, columns);
    forbid_collectives();
    struct part *strip = &trial->part;

    ranks_begin();
    if (takes_part(trial))
        exchange_rows(strip, trial->comm);
    ranks_end();

    if (!takes_part(trial))
        return;
    check_part(strip, &trial->whole, "Receive into rows -1 and rows.count, not into your own.");
    for (int column = 0; column < columns; column++) {
        check_cell(strip, &trial->whole, -1, column,
                   "It comes from the last row of the rank above.");
        check_cell(strip, &trial->whole, strip->rows.count, column,
                   "It comes from the first row of the rank below.");
    }
}

static void try_ghosts(struct trial *trial, enum spacing heights, int columns)
{
    exchange_and_check(trial, heights, columns);
    trial_close(trial);
}

static void ghost_cases(struct trial *trial)
{
    for_each_shape(trial, try_ghosts);
}

TEST(ghosts_arrive, 15, "each ghost row gets the neighbour's nearest row")
{
    on_each_communicator(ghost_cases);
}

static void try_cost(struct trial *trial, enum spacing heights, int columns)
{
    exchange_and_check(trial, heights, columns);
    check_exchange_cost(trial, STRIP_ROUNDS);
    trial_close(trial);
}

static void cost_cases(struct trial *trial)
{
    for_each_shape(trial, try_cost);
}

TEST(ghosts_cost, 10, "an inner rank sends 2N values in two messages, and no chain forms")
{
    on_each_communicator(cost_cases);
}
