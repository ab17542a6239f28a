/* All-reduce through one server. */
#include "allreduce.h"

void allreduce_server(float *values, float *scratch, int n, MPI_Comm comm)
{
    /* TODO(task 1): rank 0 adds every other rank's vector to its own, then sends the sums back. */
    (void)values, (void)scratch, (void)n, (void)comm;
}
