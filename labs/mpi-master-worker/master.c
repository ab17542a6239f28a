/* The master of the farm. */
#include "farm.h"

#include <stdlib.h>

void farm_master(const long *inputs, long *results, int count, int chunk, MPI_Comm comm)
{
    /* TODO(task 2): give each worker a chunk, and another whenever it answers. Stop them all. */
    (void)inputs, (void)results, (void)count, (void)chunk, (void)comm;
}

void farm_guided(const long *inputs, long *results, int count, MPI_Comm comm)
{
    /* TODO(task 5): the same, with chunks that shrink as the work runs out. */
    (void)inputs, (void)results, (void)count, (void)comm;
}
