/* Programs for pictures-mpi.bats to draw. It finds a line by the comment at its end. */
#include "cases.h"

CASE(binomial, 0)
{
    int value = rank;
    for (int have = 1; have < RANKS; have *= 2) {
        if (rank < have)
            MPI_Send(&value, 1, MPI_INT, rank + have, 0, WORLD); /* down */
        else if (rank < 2 * have)
            value = receive_int(rank - have, 0);
    }
}

CASE(cycle, 1)
{
    send_int(rank, right, 5);
    receive_int(left, 5);
}

CASE(collectives, 0)
{
    int value = rank;
    MPI_Comm half;
    MPI_Comm_split(WORLD, rank / 2, rank, &half);
    if (rank == 0)
        send_int(value, 1, 0);
    if (rank == 1)
        receive_int(0, 0);
    MPI_Bcast(&value, 1, MPI_INT, 1, half); /* broadcast */
    MPI_Comm_free(&half);
}

CASE(mismatch, 1)
{
    float value = 1;
    if (rank == 2)
        MPI_Send(&value, 1, MPI_FLOAT, 3, 0, WORLD);
    if (rank == 3)
        receive_int(2, 0);
}

static int *volatile nowhere;

CASE(crash, 1)
{
    if (rank == 0)
        send_int(1, 2, 0);
    if (rank == 2)
        *nowhere = receive_int(0, 0); /* crash */
}

CASE(computes, 0)
{
    for (volatile int spins = rank == 1; spins;) {
    }
}

CASE(second_order, 1)
{
    if (rank > 0)
        send_int(rank, 0, 0);
    for (int from = 1; rank == 0 && from < RANKS; from++)
        assert(receive_int(MPI_ANY_SOURCE, 0) == from);
}

/* The log is trimmed several times, while rank 3 waits and a receive of rank 0 is under way. */
CASE(long_ring, 0)
{
    int last = 0;
    MPI_Request pending;
    if (rank == 3) {
        send_int(receive_int(2, 1), 0, 1);
        return;
    }
    if (rank == 0)
        MPI_Irecv(&last, 1, MPI_INT, 3, 1, WORLD, &pending);
    for (int turn = 0; turn < 20000; turn++) {
        int value = rank;
        MPI_Sendrecv_replace(&value, 1, MPI_INT, (rank + 1) % 3, 0, (rank + 2) % 3, 0, WORLD,
                             IGNORE);
    }
    if (rank == 2)
        send_int(last, 3, 1);
    if (rank == 0)
        MPI_Wait(&pending, IGNORE);
}
