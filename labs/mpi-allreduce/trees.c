/* All-reduce on two binary trees, each carrying half of the vector. */
#include "allreduce.h"
#include "chunks.h"

void allreduce_trees(float *values, float *scratch, int n, MPI_Comm comm)
{
    /* TODO(task 5): a stretch, for no points. Sum each half up its tree, and pass it back down. */
    (void)values, (void)scratch, (void)n, (void)comm;
}
