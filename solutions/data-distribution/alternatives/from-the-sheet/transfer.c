/* Scatter and gather: the root packs the parts in rank order around one collective call. */
#include "transfer.h"

#include <stdlib.h>

static void *get(size_t bytes, MPI_Comm comm)
{
    void *memory = malloc(bytes ? bytes : 1);
    if (!memory)
        MPI_Abort(comm, 1);
    return memory;
}

static void layout(struct distribution line, int *counts, int *starts)
{
    int at = 0;
    for (int r = 0; r < line.p; r++) {
        counts[r] = (int)map_count(line, r);
        starts[r] = at;
        at += counts[r];
    }
}

void scatter(struct distribution line, const double *whole, double *part, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    int *counts = get(line.p * sizeof(int), comm), *starts = get(line.p * sizeof(int), comm);
    double *packed = NULL;
    layout(line, counts, starts);
    if (rank == root) {
        packed = get(line.n * sizeof(double), comm);
        for (int64_t i = 0; i < line.n; i++)
            packed[starts[map_owner(line, i)] + map_local(line, i)] = whole[i];
    }
    MPI_Scatterv(packed, counts, starts, MPI_DOUBLE, part, counts[rank], MPI_DOUBLE, root, comm);
    free(packed);
    free(counts);
    free(starts);
}

void gather(struct distribution line, const double *part, double *whole, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    int *counts = get(line.p * sizeof(int), comm), *starts = get(line.p * sizeof(int), comm);
    double *packed = NULL;
    layout(line, counts, starts);
    if (rank == root)
        packed = get(line.n * sizeof(double), comm);
    MPI_Gatherv(part, counts[rank], MPI_DOUBLE, packed, counts, starts, MPI_DOUBLE, root, comm);
    if (rank == root)
        for (int64_t i = 0; i < line.n; i++)
            whole[i] = packed[starts[map_owner(line, i)] + map_local(line, i)];
    free(packed);
    free(counts);
    free(starts);
}
