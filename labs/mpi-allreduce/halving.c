/* All-reduce by halving and doubling. */
#include "allreduce.h"
#include "chunks.h"

void allreduce_halving(float *values, float *scratch, int n, MPI_Comm comm)
{
    /* TODO(task 4): halve, then double, for a power of two. Then fit in the ranks left over. */
    (void)values, (void)scratch, (void)n, (void)comm;
}
