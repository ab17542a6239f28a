/* All-reduce round a ring: a reduce-scatter, then an all-gather. */
#include "allreduce.h"
#include "chunks.h"

void ring_reduce_scatter(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank, p;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    int right = (rank + 1) % p, left = (rank - 1 + p) % p;
    for (int s = 0; s < p - 1; s++) {
        int out = (rank - s - 1 + p) % p, in = (out - 1 + p) % p;
        MPI_Sendrecv(values + chunk_start(n, p, out), chunk_length(n, p, out), MPI_FLOAT, right, 0,
                     scratch, chunk_length(n, p, in), MPI_FLOAT, left, 0, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, values + chunk_start(n, p, in), chunk_length(n, p, in), MPI_FLOAT,
                         MPI_SUM);
    }
}

void ring_allgather(float *values, int n, MPI_Comm comm)
{
    int rank, p;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    int right = (rank + 1) % p, left = (rank - 1 + p) % p;
    for (int s = 0; s < p - 1; s++) {
        int out = (rank - s + p) % p, in = (out - 1 + p) % p;
        MPI_Sendrecv(values + chunk_start(n, p, out), chunk_length(n, p, out), MPI_FLOAT, right, 0,
                     values + chunk_start(n, p, in), chunk_length(n, p, in), MPI_FLOAT, left, 0,
                     comm, MPI_STATUS_IGNORE);
    }
}

void allreduce_ring(float *values, float *scratch, int n, MPI_Comm comm)
{
    ring_reduce_scatter(values, scratch, n, comm);
    ring_allgather(values, n, comm);
}
