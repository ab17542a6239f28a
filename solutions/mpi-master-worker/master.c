/* The master of the farm. */
#include "farm.h"

#include <err.h>
#include <stdlib.h>

enum {
    GUIDED = 0 /* In place of a chunk's length. */
};

struct farm {
    const long *inputs;
    int count;
    int chunk;
    MPI_Comm comm;
    int workers;
    int next;    /* The first task that has not been sent. */
    int busy;    /* The workers that owe an answer. */
    int *starts; /* For each rank, the first task of the chunk that it has. */
};

/* A guided chunk is half of an even share, so it ends in time even if its tasks take twice as long
 * as the rest. */
static int next_length(const struct farm *farm)
{
    const int left = farm->count - farm->next;
    if (farm->chunk == GUIDED)
        return 1 + (left - 1) / (2 * farm->workers);
    return left < farm->chunk ? left : farm->chunk;
}

/* Every free worker comes here, so each is stopped exactly once, even if it never had a task. */
static void employ(struct farm *farm, int worker)
{
    if (farm->next >= farm->count) {
        MPI_Send(NULL, 0, MPI_LONG, worker, TAG_STOP, farm->comm);
        return;
    }
    const int length = next_length(farm);
    MPI_Send(farm->inputs + farm->next, length, MPI_LONG, worker, TAG_WORK, farm->comm);
    farm->starts[worker] = farm->next;
    farm->next += length;
    farm->busy++;
}

/* Returns the worker that answered. Where its results belong depends on who it is, so probe first.
 */
static int collect(struct farm *farm, long *results)
{
    MPI_Status status;
    int length;
    MPI_Probe(MPI_ANY_SOURCE, TAG_RESULT, farm->comm, &status);
    MPI_Get_count(&status, MPI_LONG, &length);
    const int worker = status.MPI_SOURCE;
    long *place = results + farm->starts[worker];
    MPI_Recv(place, length, MPI_LONG, worker, TAG_RESULT, farm->comm, MPI_STATUS_IGNORE);
    farm->busy--;
    return worker;
}

void farm_master(const long *inputs, long *results, int count, int chunk, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    struct farm farm = {
        .inputs = inputs, .count = count, .chunk = chunk, .comm = comm, .workers = size - 1};
    farm.starts = calloc(size, sizeof *farm.starts);
    if (!farm.starts)
        err(1, "cannot keep track of %d workers", farm.workers);

    for (int worker = 1; worker < size; worker++)
        employ(&farm, worker);
    while (farm.busy > 0)
        employ(&farm, collect(&farm, results));
    free(farm.starts);
}

void farm_guided(const long *inputs, long *results, int count, MPI_Comm comm)
{
    farm_master(inputs, results, count, GUIDED, comm);
}
