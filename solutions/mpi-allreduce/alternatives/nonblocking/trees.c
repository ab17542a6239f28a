/* Two heaps, the second turned half-way round the ranks. Both go up, and then both come down. */
#include "allreduce.h"

struct node {
    float *half;
    int length;
    int parent;
    int children[2];
};

static struct node node_in(int tree, float *values, int n, int rank, int size)
{
    const int root = tree * (size / 2);
    const int place = (rank - root + size) % size;
    struct node node = {
        .half = tree == 0 ? values : values + n / 2,
        .length = tree == 0 ? n / 2 : n - n / 2,
        .parent = place == 0 ? MPI_PROC_NULL : ((place - 1) / 2 + root) % size,
    };
    for (int k = 0; k < 2; k++) {
        const int child = 2 * place + 1 + k;
        node.children[k] = child < size ? (child + root) % size : MPI_PROC_NULL;
    }
    return node;
}

void allreduce_trees(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int tree = rank >= size / 2;
    const struct node inner = node_in(tree, values, n, rank, size);
    const struct node leaf = node_in(!tree, values, n, rank, size);
    MPI_Request request;

    MPI_Isend(leaf.half, leaf.length, MPI_FLOAT, leaf.parent, !tree, comm, &request);
    for (int k = 0; k < 2 && inner.children[k] != MPI_PROC_NULL; k++) {
        MPI_Recv(scratch, inner.length, MPI_FLOAT, inner.children[k], tree, comm,
                 MPI_STATUS_IGNORE);
        for (int i = 0; i < inner.length; i++)
            inner.half[i] += scratch[i];
    }
    MPI_Send(inner.half, inner.length, MPI_FLOAT, inner.parent, tree, comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);

    MPI_Irecv(leaf.half, leaf.length, MPI_FLOAT, leaf.parent, !tree, comm, &request);
    MPI_Recv(inner.half, inner.length, MPI_FLOAT, inner.parent, tree, comm, MPI_STATUS_IGNORE);
    for (int k = 0; k < 2; k++)
        MPI_Send(inner.half, inner.length, MPI_FLOAT, inner.children[k], tree, comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}
