/* All-reduce on two binary trees, each carrying half of the vector. */
#include "allreduce.h"
#include "chunks.h"

#include <string.h>

/* Both trees are heaps: place i has children 2i + 1 and 2i + 2, so only the first half of the
 * places have any. Tree 0 puts the ranks in order and tree 1 in reverse, so no rank has children in
 * both. A tree's number is also its chunk of the vector, and the tag of its messages. */

/* The rank at a place, or the place of a rank. */
static int mirror(int tree, int index, int size)
{
    return tree == 0 ? index : size - 1 - index;
}

static int parent_of(int tree, int rank, int size)
{
    return mirror(tree, (mirror(tree, rank, size) - 1) / 2, size);
}

static void up_and_down(int tree, float *half, float *scratch, int length, int rank, int size,
                        MPI_Comm comm)
{
    const int place = mirror(tree, rank, size);
    const int first = 2 * place + 1;

    /* The second child's subtree is never the deeper one, so its sum is ready first. */
    for (int child = first + 1; child >= first; child--) {
        if (child >= size)
            continue;
        MPI_Recv(scratch, length, MPI_FLOAT, mirror(tree, child, size), tree, comm,
                 MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, half, length, MPI_FLOAT, MPI_SUM);
    }
    if (place > 0) {
        const int parent = parent_of(tree, rank, size);
        MPI_Send(half, length, MPI_FLOAT, parent, tree, comm);
        MPI_Recv(half, length, MPI_FLOAT, parent, tree, comm, MPI_STATUS_IGNORE);
    }
    for (int child = first; child <= first + 1 && child < size; child++)
        MPI_Send(half, length, MPI_FLOAT, mirror(tree, child, size), tree, comm);
}

void allreduce_trees(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (size == 1)
        return;
    const int inner = rank < size / 2 ? 0 : 1;
    const int leaf = 1 - inner;

    /* The leaf's part runs in the background, so that neither tree waits for the other. Its result
     * lands in scratch, since a buffer that is being sent cannot also be received into. */
    const int start = chunk_start(n, 2, leaf);
    const int length = chunk_length(n, 2, leaf);
    const int parent = parent_of(leaf, rank, size);
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Isend(values + start, length, MPI_FLOAT, parent, leaf, comm, &requests[0]);
    MPI_Irecv(scratch + start, length, MPI_FLOAT, parent, leaf, comm, &requests[1]);

    const int other = chunk_start(n, 2, inner);
    up_and_down(inner, values + other, scratch + other, chunk_length(n, 2, inner), rank, size,
                comm);

    MPI_Waitall(2, requests, statuses);
    memcpy(values + start, scratch + start, length * sizeof *values);
}
