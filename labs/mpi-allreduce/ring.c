/* All-reduce around a ring: a reduce-scatter, then an all-gather. */
#include "allreduce.h"
#include "chunks.h"

void ring_reduce_scatter(float *values, float *scratch, int n, MPI_Comm comm)
{
    /* TODO(task 3): in each round, pass one chunk on, and add the one that arrives to your own. */
    (void)values, (void)scratch, (void)n, (void)comm;
}

void ring_allgather(float *values, int n, MPI_Comm comm)
{
    /* TODO(task 3): in each round, pass one finished chunk on, and keep the one that arrives. */
    (void)values, (void)n, (void)comm;
}

void allreduce_ring(float *values, float *scratch, int n, MPI_Comm comm)
{
    /* TODO(task 3): put the two together. */
    (void)values, (void)scratch, (void)n, (void)comm;
}
