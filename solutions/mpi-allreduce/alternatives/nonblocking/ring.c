/* A ring that turns to the left, on non-blocking calls, and sends no empty chunks. */
#include "allreduce.h"
#include "chunks.h"

#include <stddef.h>

/* With scratch it adds what arrives, and without it keeps it. */
static void circulate(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int out = scratch ? (rank + 1) % size : rank;
    for (int step = 1; step < size; step++) {
        const int in = (out + 1) % size;
        const int in_length = chunk_length(n, size, in);
        const int out_length = chunk_length(n, size, out);
        const int from = in_length > 0 ? (rank + 1) % size : MPI_PROC_NULL;
        const int to = out_length > 0 ? (rank + size - 1) % size : MPI_PROC_NULL;
        float *place = values + chunk_start(n, size, in);

        MPI_Request receive;
        MPI_Irecv(scratch ? scratch : place, in_length, MPI_FLOAT, from, step, comm, &receive);
        MPI_Send(values + chunk_start(n, size, out), out_length, MPI_FLOAT, to, step, comm);
        MPI_Wait(&receive, MPI_STATUS_IGNORE);
        for (int i = 0; scratch && i < in_length; i++)
            place[i] += scratch[i];
        out = in;
    }
}

void ring_reduce_scatter(float *values, float *scratch, int n, MPI_Comm comm)
{
    circulate(values, scratch, n, comm);
}

void ring_allgather(float *values, int n, MPI_Comm comm)
{
    circulate(values, NULL, n, comm);
}

void allreduce_ring(float *values, float *scratch, int n, MPI_Comm comm)
{
    circulate(values, scratch, n, comm);
    circulate(values, NULL, n, comm);
}
