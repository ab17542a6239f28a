/* A worker of the farm. */
#include "farm.h"

#include <err.h>
#include <stdlib.h>

static void answer_chunk(task_function *solve, int count, MPI_Comm comm)
{
    long *tasks = malloc(count * sizeof *tasks);
    if (!tasks)
        err(1, "cannot hold %d tasks", count);
    MPI_Recv(tasks, count, MPI_LONG, 0, TAG_WORK, comm, MPI_STATUS_IGNORE);
    for (int i = 0; i < count; i++)
        tasks[i] = solve(tasks[i]);
    MPI_Send(tasks, count, MPI_LONG, 0, TAG_RESULT, comm);
    free(tasks);
}

void farm_worker(task_function *solve, MPI_Comm comm)
{
    for (;;) {
        MPI_Status status;
        MPI_Probe(0, MPI_ANY_TAG, comm, &status);
        if (status.MPI_TAG == TAG_STOP)
            break;
        int count;
        MPI_Get_count(&status, MPI_LONG, &count);
        answer_chunk(solve, count, comm);
    }
    /* A probe only looks. Left there, this message would stop the next farm. */
    MPI_Recv(NULL, 0, MPI_LONG, 0, TAG_STOP, comm, MPI_STATUS_IGNORE);
}
