/* A worker of the farm. */
#include "farm.h"

#include <err.h>
#include <stdlib.h>

void farm_worker(task_function *solve, MPI_Comm comm)
{
    for (;;) {
        MPI_Status status;
        int count;
        MPI_Probe(0, MPI_ANY_TAG, comm, &status);
        if (status.MPI_TAG == TAG_STOP) {
            MPI_Recv(NULL, 0, MPI_LONG, 0, TAG_STOP, comm, MPI_STATUS_IGNORE);
            return;
        }
        MPI_Get_count(&status, MPI_LONG, &count);
        long *tasks = malloc(count * sizeof *tasks);
        if (!tasks)
            err(1, "cannot hold a chunk");
        MPI_Recv(tasks, count, MPI_LONG, 0, TAG_WORK, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < count; i++)
            tasks[i] = solve(tasks[i]);
        MPI_Send(tasks, count, MPI_LONG, 0, TAG_RESULT, comm);
        free(tasks);
    }
}
