/* Odd ranks send first, synchronously; the other two shifts send from a copy. Empty blocks and lone
 * ranks send nothing. */
#include "ring.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static int neighbour(MPI_Comm comm, int distance)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    return (rank + size + distance) % size;
}

static int stays_put(int count, MPI_Comm comm)
{
    return count == 0 || neighbour(comm, 1) == neighbour(comm, 0);
}

void shift_odd_even(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    if (stays_put(count, comm)) {
        memcpy(incoming, outgoing, count * sizeof *outgoing);
        return;
    }
    for (int turn = 0; turn < 2; turn++) {
        if (neighbour(comm, 0) % 2 != turn)
            MPI_Ssend(outgoing, count, MPI_DOUBLE, neighbour(comm, 1), 0, comm);
        else
            MPI_Recv(incoming, count, MPI_DOUBLE, neighbour(comm, -1), 0, comm, MPI_STATUS_IGNORE);
    }
}

void shift_sendrecv(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    memcpy(incoming, outgoing, count * sizeof *outgoing);
    if (!stays_put(count, comm))
        MPI_Sendrecv_replace(incoming, count, MPI_DOUBLE, neighbour(comm, 1), 0,
                             neighbour(comm, -1), 0, comm, MPI_STATUS_IGNORE);
}

void shift_nonblocking(double *block, int count, block_work *work, MPI_Comm comm)
{
    if (stays_put(count, comm)) {
        work(block, count);
        return;
    }
    double *copy = malloc(count * sizeof *copy);
    if (!copy)
        err(1, "shift_nonblocking");
    memcpy(copy, block, count * sizeof *copy);
    MPI_Request send;
    MPI_Request receive;
    MPI_Issend(copy, count, MPI_DOUBLE, neighbour(comm, 1), 0, comm, &send);
    MPI_Irecv(block, count, MPI_DOUBLE, neighbour(comm, -1), 0, comm, &receive);
    work(copy, count);
    MPI_Wait(&send, MPI_STATUS_IGNORE);
    MPI_Wait(&receive, MPI_STATUS_IGNORE);
    free(copy);
}
