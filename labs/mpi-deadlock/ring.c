/* Tasks 3 to 5: the ring shift, three ways. ring.h says what each function must do. */
#include "ring.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAG_SHIFT = 3
};

void shift_odd_even(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int left = (rank + size - 1) % size;
    const int right = (rank + 1) % size;

    /* TODO(task 3): every rank sends first, which works only while MPI buffers the messages. */
    MPI_Send(outgoing, count, MPI_DOUBLE, right, TAG_SHIFT, comm);
    MPI_Recv(incoming, count, MPI_DOUBLE, left, TAG_SHIFT, comm, MPI_STATUS_IGNORE);
}

void shift_sendrecv(const double *outgoing, double *incoming, int count, MPI_Comm comm)
{
    /* TODO(task 4): send and receive in one call. */
    (void)outgoing;
    (void)incoming;
    (void)count;
    (void)comm;
}

void shift_nonblocking(double *block, int count, block_work *work, MPI_Comm comm)
{
    /* TODO(task 5): start the send and the receive, call work, and leave the result in block. */
    (void)block;
    (void)count;
    (void)work;
    (void)comm;
}
