/* A ring whose running sum travels in one buffer, and whose all-gather is recursive. */
#include "allreduce.h"
#include "chunks.h"

#include <string.h>

void ring_reduce_scatter(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    /* Every message is padded to the longest chunk, so that one count serves both directions. */
    const int longest = n / size + (n % size != 0);
    memset(scratch, 0, longest * sizeof *scratch);
    for (int left = size - 1; left >= 0; left--) {
        const int chunk = (rank + left) % size;
        for (int i = 0; i < chunk_length(n, size, chunk); i++)
            scratch[i] += values[chunk_start(n, size, chunk) + i];
        if (left > 0)
            MPI_Sendrecv_replace(scratch, longest, MPI_FLOAT, (rank + 1) % size, 0,
                                 (rank + size - 1) % size, 0, comm, MPI_STATUS_IGNORE);
    }
    memcpy(values + chunk_start(n, size, rank), scratch,
           chunk_length(n, size, rank) * sizeof *values);
}

static void forward(float *values, int n, int out, int rank, int size, MPI_Comm comm)
{
    const int in = (out + size - 1) % size;
    if (in == rank)
        return;
    MPI_Request send;
    MPI_Isend(values + chunk_start(n, size, out), chunk_length(n, size, out), MPI_FLOAT,
              (rank + 1) % size, 0, comm, &send);
    MPI_Recv(values + chunk_start(n, size, in), chunk_length(n, size, in), MPI_FLOAT,
             (rank + size - 1) % size, 0, comm, MPI_STATUS_IGNORE);
    MPI_Wait(&send, MPI_STATUS_IGNORE);
    forward(values, n, in, rank, size, comm);
}

void ring_allgather(float *values, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    forward(values, n, rank, rank, size, comm);
}

void allreduce_ring(float *values, float *scratch, int n, MPI_Comm comm)
{
    ring_reduce_scatter(values, scratch, n, comm);
    ring_allgather(values, n, comm);
}
