/* Task 3: the ring shift from blocking sends and receives. */
#include "ring.h"

#include "shifts.h"

TASK(3);
CHECKER(mpi);

static void shift_once(const struct group *group, int count)
{
    ranks_forbid("collectives MPI_Sendrecv MPI_Sendrecv_replace MPI_Isend MPI_Issend MPI_Irecv "
                 "MPI_Rsend MPI_Mrecv",
                 "Write shift_odd_even with MPI_Send and MPI_Recv alone.");
    expect_shift(group, count, shift_odd_even, "shift_odd_even");
}

static void shift_each_count(const struct group *group)
{
    with_each_count(group, shift_once);
}

TEST(odd_even_shifts, 10, "blocking calls shift the ring with no help from buffering")
{
    with_each_group(shift_each_count);
    with_huge_count(shift_once);
}

static void count_rounds(const struct group *group, int count)
{
    shift_once(group, count);
    expect_cost(count, group->size % 2 == 0 ? 2 : 3);
}

TEST(odd_even_rounds, 15, "the shift takes two rounds, or three on an odd number of ranks")
{
    const struct group world = whole_world();
    with_each_count(&world, count_rounds);
}
