/* The master of the farm. */
#include "farm.h"

#include <err.h>
#include <stdlib.h>

/* A chunk of 0 means chunks that shrink. */
static void farm(const long *inputs, long *results, int count, int chunk, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    const int workers = size - 1;
    int *start = calloc(size, sizeof *start);
    if (!start)
        err(1, "cannot keep track of the workers");
    int next = 0;
    int greeted = 0;
    int stopped = 0;
    while (stopped < workers) {
        int worker;
        if (greeted < workers) {
            worker = ++greeted;
        } else {
            MPI_Status status;
            int got;
            MPI_Probe(MPI_ANY_SOURCE, TAG_RESULT, comm, &status);
            MPI_Get_count(&status, MPI_LONG, &got);
            worker = status.MPI_SOURCE;
            MPI_Recv(results + start[worker], got, MPI_LONG, worker, TAG_RESULT, comm,
                     MPI_STATUS_IGNORE);
        }
        const int left = count - next;
        if (left == 0) {
            MPI_Send(NULL, 0, MPI_LONG, worker, TAG_STOP, comm);
            stopped++;
            continue;
        }
        int length = chunk > 0 ? chunk : (left + 2 * workers - 1) / (2 * workers);
        if (length > left)
            length = left;
        MPI_Send(inputs + next, length, MPI_LONG, worker, TAG_WORK, comm);
        start[worker] = next;
        next += length;
    }
    free(start);
}

void farm_master(const long *inputs, long *results, int count, int chunk, MPI_Comm comm)
{
    farm(inputs, results, count, chunk, comm);
}

void farm_guided(const long *inputs, long *results, int count, MPI_Comm comm)
{
    farm(inputs, results, count, 0, comm);
}
