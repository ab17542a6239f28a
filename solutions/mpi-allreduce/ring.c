/* All-reduce round a ring: a reduce-scatter, then an all-gather. */
#include "allreduce.h"
#include "chunks.h"

#include <stdint.h>

enum {
    TAG = 0,
    LINE_FLOATS = 16
};

/* The rank, or the chunk, that lies `steps` before this one round the ring. */
static int before(int index, int steps, int size)
{
    return (index - steps + size) % size;
}

/* Sends chunk `out` to the right, while the chunk before it arrives from the left in `arrival`.
 * One call does both: if every rank sent first, none would be receiving. */
static void pass_on(const float *values, int n, int out, float *arrival, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int right = (rank + 1) % size;
    const int left = before(rank, 1, size);
    const int in = before(out, 1, size);

    MPI_Sendrecv(values + chunk_start(n, size, out), chunk_length(n, size, out), MPI_FLOAT, right,
                 TAG, arrival, chunk_length(n, size, in), MPI_FLOAT, left, TAG, comm,
                 MPI_STATUS_IGNORE);
}

/* A place in scratch that starts as far into a cache line as the chunk does. Some processors copy
 * at half speed when the destination is a few bytes further into its page than the source, as it
 * is in two large blocks from malloc. */
static float *aligned_like(const float *chunk, float *scratch, int spare)
{
    const int skip = (int)(((uintptr_t)chunk - (uintptr_t)scratch) / sizeof(float) % LINE_FLOATS);
    return skip <= spare ? scratch + skip : scratch;
}

void ring_reduce_scatter(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    /* Chunk r sets out from rank r + 1, so that its last hop brings it to rank r. */
    for (int step = 0; step < size - 1; step++) {
        const int out = before(rank, step + 1, size);
        const int in = before(out, 1, size);
        const int length = chunk_length(n, size, in);
        float *sums = values + chunk_start(n, size, in);
        float *arrival = aligned_like(sums, scratch, n - length);
        pass_on(values, n, out, arrival, comm);
        for (int i = 0; i < length; i++)
            sums[i] += arrival[i];
    }
}

void ring_allgather(float *values, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    /* There is nothing to add, so each chunk can arrive straight in its place. */
    for (int step = 0; step < size - 1; step++) {
        const int out = before(rank, step, size);
        const int in = before(out, 1, size);
        pass_on(values, n, out, values + chunk_start(n, size, in), comm);
    }
}

void allreduce_ring(float *values, float *scratch, int n, MPI_Comm comm)
{
    ring_reduce_scatter(values, scratch, n, comm);
    ring_allgather(values, n, comm);
}
