/* Shifts a block one place round a ring: by odd and even, by MPI_Sendrecv, and without blocking. */
#include "ring.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG = 3
};

static void neighbours(MPI_Comm comm, int *rank, int *left, int *right)
{
    int size;
    MPI_Comm_rank(comm, rank);
    MPI_Comm_size(comm, &size);
    *left = (*rank + size - 1) % size;
    *right = (*rank + 1) % size;
}

void shift_odd_even(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    int rank, left, right;
    neighbours(comm, &rank, &left, &right);
    if (left == rank) {
        memcpy(incoming, outgoing, count * sizeof(double));
    } else if (rank % 2 == 0) {
        MPI_Send(outgoing, count, MPI_DOUBLE, right, TAG, comm);
        MPI_Recv(incoming, count, MPI_DOUBLE, left, TAG, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(incoming, count, MPI_DOUBLE, left, TAG, comm, MPI_STATUS_IGNORE);
        MPI_Send(outgoing, count, MPI_DOUBLE, right, TAG, comm);
    }
}

void shift_sendrecv(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    int rank, left, right;
    neighbours(comm, &rank, &left, &right);
    MPI_Sendrecv(outgoing, count, MPI_DOUBLE, right, TAG, incoming, count, MPI_DOUBLE, left, TAG,
                 comm, MPI_STATUS_IGNORE);
}

void shift_nonblocking(double *block, int count, block_work *work, MPI_Comm comm)
{
    int rank, left, right;
    neighbours(comm, &rank, &left, &right);
    double *tmp = malloc(count * sizeof(double));
    if (!tmp && count > 0)
        MPI_Abort(comm, 1);
    MPI_Request req[2];
    MPI_Irecv(tmp, count, MPI_DOUBLE, left, TAG, comm, &req[0]);
    MPI_Isend(block, count, MPI_DOUBLE, right, TAG, comm, &req[1]);
    work(block, count);
    MPI_Status statuses[2];
    MPI_Waitall(2, req, statuses);
    if (tmp)
        memcpy(block, tmp, count * sizeof(double));
    free(tmp);
}
