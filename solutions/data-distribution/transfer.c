/* Scatter and gather, for any distribution. MPI wants each rank's elements side by side, so the
 * root keeps a packed copy of the array: rank 0's part, then rank 1's, and so on. */
#include "transfer.h"

#include <stdio.h>
#include <stdlib.h>

struct packed {
    int *counts;
    int *starts;
    double *values;
};

/* Zeroed. It asks for one more, since calloc may answer a request for nothing with NULL. */
static void *allocate(int64_t count, size_t size, MPI_Comm comm)
{
    void *memory = calloc((size_t)count + 1, size);
    if (!memory) {
        perror("cannot allocate a buffer");
        MPI_Abort(comm, 1);
        abort();
    }
    return memory;
}

static struct packed packed_create(struct distribution line, MPI_Comm comm)
{
    const struct packed packed = {allocate(line.p, sizeof(int), comm),
                                  allocate(line.p, sizeof(int), comm),
                                  allocate(line.n, sizeof(double), comm)};
    int start = 0;
    for (int rank = 0; rank < line.p; rank++) {
        packed.counts[rank] = (int)map_count(line, rank);
        packed.starts[rank] = start;
        start += packed.counts[rank];
    }
    return packed;
}

static void packed_free(struct packed packed)
{
    free(packed.counts);
    free(packed.starts);
    free(packed.values);
}

static int64_t packed_index(struct packed packed, struct distribution line, int64_t global)
{
    return packed.starts[map_owner(line, global)] + map_local(line, global);
}

void scatter(struct distribution line, const double *whole, double *part, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    struct packed packed = {0};
    if (rank == root) {
        packed = packed_create(line, comm);
        for (int64_t i = 0; i < line.n; i++)
            packed.values[packed_index(packed, line, i)] = whole[i];
    }
    /* No count need be sent: each rank can work out its own. */
    const int count = (int)map_count(line, rank);
    MPI_Scatterv(packed.values, packed.counts, packed.starts, MPI_DOUBLE, part, count, MPI_DOUBLE,
                 root, comm);
    packed_free(packed);
}

void gather(struct distribution line, const double *part, double *whole, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    const struct packed packed = rank == root ? packed_create(line, comm) : (struct packed){0};
    MPI_Gatherv(part, (int)map_count(line, rank), MPI_DOUBLE, packed.values, packed.counts,
                packed.starts, MPI_DOUBLE, root, comm);
    if (rank == root)
        for (int64_t i = 0; i < line.n; i++)
            whole[i] = packed.values[packed_index(packed, line, i)];
    packed_free(packed);
}
