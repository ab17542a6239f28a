/* Task 3. Scatter and gather, for any distribution. */
#include "transfer.h"

#include <stdlib.h>

void scatter(struct distribution line, const double *whole, double *part, int root, MPI_Comm comm)
{
    /* TODO(task 3): on the root, bring each rank's elements together; then send them. */
    (void)line, (void)whole, (void)part, (void)root, (void)comm;
}

void gather(struct distribution line, const double *part, double *whole, int root, MPI_Comm comm)
{
    /* TODO(task 3): collect the parts on the root; then put each element in its place. */
    (void)line, (void)part, (void)whole, (void)root, (void)comm;
}
