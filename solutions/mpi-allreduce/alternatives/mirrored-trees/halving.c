/* All-reduce by halving and doubling; ranks beyond a power of two hand their vector to a partner.
 */
#include "allreduce.h"
#include "chunks.h"

/* Sums chunks [first, first + count) of q over the ranks with those numbers. */
static void halve(float *values, float *scratch, int n, int q, int rank, int first, int count,
                  MPI_Comm comm)
{
    if (count == 1)
        return;
    int half = count / 2, partner = rank ^ half;
    int keep = rank & half ? first + half : first, give = keep ^ half;
    int ks = chunk_start(n, q, keep), kn = chunk_start(n, q, keep + half) - ks;
    int gs = chunk_start(n, q, give), gn = chunk_start(n, q, give + half) - gs;
    MPI_Sendrecv(values + gs, gn, MPI_FLOAT, partner, 0, scratch, kn, MPI_FLOAT, partner, 0, comm,
                 MPI_STATUS_IGNORE);
    MPI_Reduce_local(scratch, values + ks, kn, MPI_FLOAT, MPI_SUM);
    halve(values, scratch, n, q, rank, keep, half, comm);
    MPI_Sendrecv(values + ks, kn, MPI_FLOAT, partner, 0, values + gs, gn, MPI_FLOAT, partner, 0,
                 comm, MPI_STATUS_IGNORE);
}

void allreduce_halving(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank, p, q = 1;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    while (q * 2 <= p)
        q *= 2;
    if (rank >= q) {
        MPI_Send(values, n, MPI_FLOAT, rank - q, 0, comm);
        MPI_Recv(values, n, MPI_FLOAT, rank - q, 0, comm, MPI_STATUS_IGNORE);
        return;
    }
    if (rank + q < p) {
        MPI_Recv(scratch, n, MPI_FLOAT, rank + q, 0, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, values, n, MPI_FLOAT, MPI_SUM);
    }
    halve(values, scratch, n, q, rank, 0, q, comm);
    if (rank + q < p)
        MPI_Send(values, n, MPI_FLOAT, rank + q, 0, comm);
}
