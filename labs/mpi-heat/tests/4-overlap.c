/* Task 4. Overlap is judged by the order of calls, not by a clock. */
#include "sweeps.h"

TASK(4);
CHECKER(mpi);

static void check_overlap(const struct trial *trial)
{
    if (!takes_part(trial) || trial->p == 1)
        return;
    const long starts = ranks_calls(STARTS);
    for (int row = 1; row < trial->part.rows.count - 1; row++) {
        CHECK(watch.rows[row].starts == starts,
              "The result is right, but row %d is updated when only %ld of the %ld sends and "
              "receives have been started.\nStart them all first, so that they travel meanwhile.",
              row, watch.rows[row].starts, starts);
        CHECK(watch.rows[row].waits == 0,
              "The result is right, but row %d of this strip's %d is updated after a wait.\n"
              "It needs no ghost, so it can be updated while the messages travel.",
              row, trial->part.rows.count);
    }
}

static void try_overlapped(struct trial *trial, enum spacing heights, int columns)
{
    strips_open(trial, "sweep_overlapped", heights, columns);
    ranks_forbid("collectives MPI_Send MPI_Ssend MPI_Recv MPI_Sendrecv MPI_Sendrecv_replace "
                 "MPI_Probe MPI_Iprobe MPI_Test MPI_Testall MPI_Testany MPI_Testsome",
                 "Start messages with MPI_Isend and MPI_Irecv, and finish them with a wait.");
    for (enum colour colour = RED; colour <= BLACK; colour++) {
        try_sweep(trial, sweep_overlapped, colour, STRIP_ROUNDS);
        check_overlap(trial);
    }
    trial_close(trial);
}

static void overlap_cases(struct trial *trial)
{
    for_each_shape(trial, try_overlapped);
}

TEST(overlapped_sweep, 25, "inner rows are updated while the messages travel, and edge rows after")
{
    on_each_communicator(overlap_cases);
}
