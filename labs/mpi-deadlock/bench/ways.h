/* The three ring shifts behind one signature, for run.c and bench.c. */
#ifndef WAYS_H
#define WAYS_H

#include "ring.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

struct blocks {
    double *outgoing;
    double *incoming;
    int count;
};

static inline void no_work(const double *values, int count)
{
    (void)values;
    (void)count;
}

static inline void by_odd_even(void *argument)
{
    const struct blocks *blocks = argument;
    shift_odd_even(blocks->outgoing, blocks->incoming, blocks->count, MPI_COMM_WORLD);
}

static inline void by_sendrecv(void *argument)
{
    const struct blocks *blocks = argument;
    shift_sendrecv(blocks->outgoing, blocks->incoming, blocks->count, MPI_COMM_WORLD);
}

/* This one works in place, so incoming starts as a copy of outgoing. */
static inline void by_nonblocking(void *argument)
{
    const struct blocks *blocks = argument;
    shift_nonblocking(blocks->incoming, blocks->count, no_work, MPI_COMM_WORLD);
}

static inline double value_at(int rank, int index)
{
    return 1e9 * rank + index;
}

static inline struct blocks blocks_create(int count)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const size_t bytes = (count > 0 ? count : 1) * sizeof(double);
    const struct blocks blocks = {malloc(bytes), malloc(bytes), count};
    if (!blocks.outgoing || !blocks.incoming) {
        fprintf(stderr, "Rank %d has no memory for two blocks of %d values.\n", rank, count);
        exit(1);
    }
    for (int i = 0; i < count; i++)
        blocks.outgoing[i] = blocks.incoming[i] = value_at(rank, i);
    return blocks;
}

static inline void blocks_destroy(const struct blocks *blocks)
{
    free(blocks->outgoing);
    free(blocks->incoming);
}

/* All ranks call it. Is `right` true on every one? */
static inline bool all_agree(bool right)
{
    int all = right;
    MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    return all;
}

/* All ranks call it. Does each now have the block that its left neighbour created? */
static inline bool blocks_shifted(const struct blocks *blocks)
{
    int rank;
    int size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    bool right = true;
    for (int i = 0; i < blocks->count; i++)
        right &= blocks->incoming[i] == value_at((rank + size - 1) % size, i);
    return all_agree(right);
}

#endif
