/* All-reduce by halving and doubling. */
#include "allreduce.h"
#include "chunks.h"

enum {
    TAG = 0
};

struct part {
    float *start;
    int length;
};

/* The vector is cut into q chunks. This is the aligned group of `width` that has chunk `rank`. */
static struct part part_of(float *values, int n, int q, int rank, int width)
{
    const int first = rank / width * width;
    const int start = chunk_start(n, q, first);
    return (struct part){values + start, chunk_start(n, q, first + width) - start};
}

/* For ranks 0 to q - 1, where q is a power of two. */
static void halve_and_double(float *values, float *scratch, int n, int rank, int q, MPI_Comm comm)
{
    for (int distance = q / 2; distance >= 1; distance /= 2) {
        const int partner = rank ^ distance;
        const struct part mine = part_of(values, n, q, rank, distance);
        const struct part theirs = part_of(values, n, q, partner, distance);
        MPI_Sendrecv(theirs.start, theirs.length, MPI_FLOAT, partner, TAG, scratch, mine.length,
                     MPI_FLOAT, partner, TAG, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, mine.start, mine.length, MPI_FLOAT, MPI_SUM);
    }

    /* The same partners in reverse, so that the two parts of a swap always lie side by side. */
    for (int distance = 1; distance < q; distance *= 2) {
        const int partner = rank ^ distance;
        const struct part mine = part_of(values, n, q, rank, distance);
        const struct part theirs = part_of(values, n, q, partner, distance);
        MPI_Sendrecv(mine.start, mine.length, MPI_FLOAT, partner, TAG, theirs.start, theirs.length,
                     MPI_FLOAT, partner, TAG, comm, MPI_STATUS_IGNORE);
    }
}

void allreduce_halving(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int q = 1;
    while (2 * q <= size)
        q *= 2;

    /* Fewer than q ranks are left over, so each has a stand-in of its own: all hand over at once.
     */
    if (rank >= q) {
        MPI_Send(values, n, MPI_FLOAT, rank - q, TAG, comm);
        MPI_Recv(values, n, MPI_FLOAT, rank - q, TAG, comm, MPI_STATUS_IGNORE);
        return;
    }
    const int extra = rank + q;
    if (extra < size) {
        MPI_Recv(scratch, n, MPI_FLOAT, extra, TAG, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, values, n, MPI_FLOAT, MPI_SUM);
    }
    halve_and_double(values, scratch, n, rank, q, comm);
    if (extra < size)
        MPI_Send(values, n, MPI_FLOAT, extra, TAG, comm);
}
