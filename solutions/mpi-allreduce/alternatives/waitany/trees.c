/* Two heaps, served by one loop that acts on whichever message ends next. */
#include "allreduce.h"

#include <err.h>
#include <stdlib.h>

/* A tree's requests. There is one of the first and the last kind for each child. */
enum {
    FROM_CHILD = 0,
    TO_PARENT = 2,
    FROM_PARENT = 3,
    TO_CHILD = 4,
    KINDS = 6
};

struct node {
    int tree;
    float *half;
    float *incoming[2];
    int length;
    int parent;
    int children[2];
    int missing; /* The children that have yet to send. */
    MPI_Request *requests;
    MPI_Comm comm;
};

static void join_tree(struct node *node)
{
    int rank;
    int size;
    MPI_Comm_rank(node->comm, &rank);
    MPI_Comm_size(node->comm, &size);
    const int root = node->tree * (size - 1);
    const int place = abs(root - rank);
    node->parent = place == 0 ? MPI_PROC_NULL : abs(root - (place - 1) / 2);
    node->missing = 2;
    for (int k = 0; k < 2; k++) {
        const int child = 2 * place + 1 + k;
        node->children[k] = child < size ? abs(root - child) : MPI_PROC_NULL;
        MPI_Irecv(node->incoming[k], node->length, MPI_FLOAT, node->children[k], node->tree,
                  node->comm, &node->requests[FROM_CHILD + k]);
    }
}

static void act_on(struct node *node, int kind)
{
    if (kind < TO_PARENT) {
        if (node->children[kind] != MPI_PROC_NULL)
            MPI_Reduce_local(node->incoming[kind], node->half, node->length, MPI_FLOAT, MPI_SUM);
        if (--node->missing == 0)
            MPI_Isend(node->half, node->length, MPI_FLOAT, node->parent, node->tree, node->comm,
                      &node->requests[TO_PARENT]);
    } else if (kind == TO_PARENT) {
        MPI_Irecv(node->half, node->length, MPI_FLOAT, node->parent, node->tree, node->comm,
                  &node->requests[FROM_PARENT]);
    } else if (kind == FROM_PARENT) {
        for (int k = 0; k < 2; k++)
            MPI_Isend(node->half, node->length, MPI_FLOAT, node->children[k], node->tree,
                      node->comm, &node->requests[TO_CHILD + k]);
    }
}

void allreduce_trees(float *values, float *scratch, int n, MPI_Comm comm)
{
    float *spare = malloc(((size_t)n + 1) * sizeof *spare);
    if (!spare)
        err(1, "cannot hold %d values", n);
    MPI_Request requests[2 * KINDS];
    for (int i = 0; i < 2 * KINDS; i++)
        requests[i] = MPI_REQUEST_NULL;
    struct node nodes[2];
    for (int tree = 0; tree < 2; tree++) {
        const int start = tree * (n / 2);
        nodes[tree] = (struct node){.tree = tree,
                                    .half = values + start,
                                    .incoming = {scratch + start, spare + start},
                                    .length = tree == 0 ? n / 2 : n - start,
                                    .requests = tree == 0 ? requests : requests + KINDS,
                                    .comm = comm};
        join_tree(&nodes[tree]);
    }
    for (;;) {
        int index;
        MPI_Waitany(2 * KINDS, requests, &index, MPI_STATUS_IGNORE);
        if (index == MPI_UNDEFINED)
            break;
        act_on(&nodes[index / KINDS], index % KINDS);
    }
    free(spare);
}
