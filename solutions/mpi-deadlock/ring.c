/* The ring shift, three ways. */
#include "ring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_SHIFT = 3
};

struct ring {
    int rank;
    int left;
    int right;
};

static struct ring ring_of(MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    /* In C, -1 % size is not size - 1, so add size first. */
    return (struct ring){rank, (rank + size - 1) % size, (rank + 1) % size};
}

void shift_odd_even(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    const struct ring ring = ring_of(comm);
    /* A lone rank cannot be in MPI_Send and in MPI_Recv at once. */
    if (ring.right == ring.rank) {
        memcpy(incoming, outgoing, count * sizeof *outgoing);
        return;
    }

    /* In a ring of odd size, the last rank and rank 0 both send first. That costs a round but is no
     * deadlock: rank 1 takes rank 0's block, which frees rank 0 to receive. */
    if (ring.rank % 2 == 0) {
        MPI_Send(outgoing, count, MPI_DOUBLE, ring.right, TAG_SHIFT, comm);
        MPI_Recv(incoming, count, MPI_DOUBLE, ring.left, TAG_SHIFT, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(incoming, count, MPI_DOUBLE, ring.left, TAG_SHIFT, comm, MPI_STATUS_IGNORE);
        MPI_Send(outgoing, count, MPI_DOUBLE, ring.right, TAG_SHIFT, comm);
    }
}

void shift_sendrecv(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    const struct ring ring = ring_of(comm);
    MPI_Sendrecv(outgoing, count, MPI_DOUBLE, ring.right, TAG_SHIFT, incoming, count, MPI_DOUBLE,
                 ring.left, TAG_SHIFT, comm, MPI_STATUS_IGNORE);
}

void shift_nonblocking(double *block, int count, block_work *work, MPI_Comm comm)
{
    const struct ring ring = ring_of(comm);
    /* MPI may read block until the send is complete, so the new values need a place of their own.
     * One spare byte keeps malloc from returning NULL for a count of 0. */
    double *incoming = malloc(count * sizeof *incoming + 1);
    if (!incoming) {
        fprintf(stderr, "shift_nonblocking: no memory for %d values\n", count);
        MPI_Abort(comm, 1);
        return;
    }

    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Irecv(incoming, count, MPI_DOUBLE, ring.left, TAG_SHIFT, comm, &requests[0]);
    MPI_Isend(block, count, MPI_DOUBLE, ring.right, TAG_SHIFT, comm, &requests[1]);
    work(block, count);
    /* The copy reads one buffer and writes the other, so it needs both requests to be complete. */
    MPI_Waitall(2, requests, statuses);
    memcpy(block, incoming, count * sizeof *block);
    free(incoming);
}
