/* All-reduce on a heap-shaped tree and its mirror image, half of the vector each, both at once. */
#include "allreduce.h"
#include "chunks.h"

/* Turns a place in a tree into a rank, or a rank into a place. */
static int flip(int tree, int p, int i)
{
    return tree ? p - 1 - i : i;
}

void allreduce_trees(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank, p, pending = 0;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    MPI_Request req[4];
    for (int t = 0; t < 2; t++) { /* As a leaf: start the send and the receive. */
        int me = flip(t, p, rank), at = chunk_start(n, 2, t), len = chunk_length(n, 2, t);
        if (2 * me + 1 < p || me == 0)
            continue;
        int parent = flip(t, p, (me - 1) / 2);
        for (int i = at; i < at + len; i++)
            scratch[i] = values[i];
        MPI_Isend(scratch + at, len, MPI_FLOAT, parent, t, comm, &req[pending++]);
        MPI_Irecv(values + at, len, MPI_FLOAT, parent, t, comm, &req[pending++]);
    }
    for (int t = 0; t < 2; t++) { /* As an inner node. */
        int me = flip(t, p, rank), at = chunk_start(n, 2, t), len = chunk_length(n, 2, t);
        if (2 * me + 1 >= p)
            continue;
        for (int c = 2 * me + 1; c <= 2 * me + 2 && c < p; c++) {
            MPI_Recv(scratch + at, len, MPI_FLOAT, flip(t, p, c), t, comm, MPI_STATUS_IGNORE);
            MPI_Reduce_local(scratch + at, values + at, len, MPI_FLOAT, MPI_SUM);
        }
        if (me > 0) {
            int parent = flip(t, p, (me - 1) / 2);
            MPI_Send(values + at, len, MPI_FLOAT, parent, t, comm);
            MPI_Recv(values + at, len, MPI_FLOAT, parent, t, comm, MPI_STATUS_IGNORE);
        }
        for (int c = 2 * me + 1; c <= 2 * me + 2 && c < p; c++)
            MPI_Send(values + at, len, MPI_FLOAT, flip(t, p, c), t, comm);
    }
    for (int i = 0; i < pending; i++)
        MPI_Wait(&req[i], MPI_STATUS_IGNORE);
}
