/* Task 4: the ring shift from MPI_Sendrecv. */
#include "ring.h"

#include "shifts.h"

TASK(4);
CHECKER(mpi);

static void shift_once(const struct group *group, int count)
{
    expect_shift(group, count, shift_sendrecv, "shift_sendrecv");
    if (group->comm == MPI_COMM_WORLD)
        expect_cost(count, 1);
}

static void shift_each_count(const struct group *group)
{
    with_each_count(group, shift_once);
}

TEST(sendrecv_shifts, 10, "MPI_Sendrecv shifts the ring in one round")
{
    ranks_forbid("collectives MPI_Send MPI_Ssend MPI_Recv MPI_Isend MPI_Issend MPI_Irecv",
                 "Write shift_sendrecv with MPI_Sendrecv.");
    with_each_group(shift_each_count);
    with_huge_count(shift_once);
}
