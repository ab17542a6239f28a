/* From one distribution straight to another. Every part is in the order of the whole array, so the
 * sender and the receiver agree on the order within a message, and no index need be sent. */
#include "redistribute.h"

#include <stdio.h>
#include <stdlib.h>

/* A rank's part under one distribution, sorted by each element's owner under the other. */
struct sorted {
    int count;
    int *counts;
    int *starts;
    int *places; /* For each index of the part, its index in values. */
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

static struct sorted sorted_create(struct distribution own, struct distribution other,
                                   MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    const int count = (int)map_count(own, rank);
    const struct sorted sorted = {
        count, allocate(own.p, sizeof(int), comm), allocate(own.p, sizeof(int), comm),
        allocate(count, sizeof(int), comm), allocate(count, sizeof(double), comm)};
    for (int i = 0; i < count; i++)
        sorted.places[i] = sorted.counts[map_owner(other, map_global(own, rank, i))]++;
    for (int peer = 1; peer < own.p; peer++)
        sorted.starts[peer] = sorted.starts[peer - 1] + sorted.counts[peer - 1];
    for (int i = 0; i < count; i++)
        sorted.places[i] += sorted.starts[map_owner(other, map_global(own, rank, i))];
    return sorted;
}

static void sorted_free(struct sorted sorted)
{
    free(sorted.counts);
    free(sorted.starts);
    free(sorted.places);
    free(sorted.values);
}

void redistribute(struct distribution from, const double *old_part, struct distribution to,
                  double *new_part, MPI_Comm comm)
{
    const struct sorted out = sorted_create(from, to, comm);
    const struct sorted in = sorted_create(to, from, comm);
    for (int i = 0; i < out.count; i++)
        out.values[out.places[i]] = old_part[i];
    MPI_Alltoallv(out.values, out.counts, out.starts, MPI_DOUBLE, in.values, in.counts, in.starts,
                  MPI_DOUBLE, comm);
    for (int i = 0; i < in.count; i++)
        new_part[i] = in.values[in.places[i]];
    sorted_free(out);
    sorted_free(in);
}
