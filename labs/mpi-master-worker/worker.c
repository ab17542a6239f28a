/* A worker of the farm. */
#include "farm.h"

#include <stdlib.h>

void farm_worker(task_function *solve, MPI_Comm comm)
{
    /* TODO(task 1): until the master says stop, receive a chunk, solve it, and send the results. */
    (void)solve, (void)comm;
}
