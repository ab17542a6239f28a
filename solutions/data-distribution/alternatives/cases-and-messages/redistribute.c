/* Redistribution in p steps. In each, a rank sends to the one that many places ahead. */
#include "redistribute.h"

#include <stdlib.h>

static double *new_buffer(int64_t count, MPI_Comm comm)
{
    double *buffer = malloc(((size_t)count + 1) * sizeof *buffer);
    if (!buffer) {
        MPI_Abort(comm, 1);
        abort();
    }
    return buffer;
}

void redistribute(struct distribution from, const double *old_part, struct distribution to,
                  double *new_part, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    const int old_count = (int)map_count(from, rank);
    const int new_count = (int)map_count(to, rank);
    double *out = new_buffer(old_count, comm);
    double *in = new_buffer(new_count, comm);
    for (int step = 0; step < from.p; step++) {
        const int ahead = (rank + step) % from.p;
        const int behind = (rank + from.p - step) % from.p;
        int count = 0;
        for (int i = 0; i < old_count; i++)
            if (map_owner(to, map_global(from, rank, i)) == ahead)
                out[count++] = old_part[i];
        MPI_Sendrecv(out, count, MPI_DOUBLE, ahead, 0, in, new_count, MPI_DOUBLE, behind, 0, comm,
                     MPI_STATUS_IGNORE);
        count = 0;
        for (int i = 0; i < new_count; i++)
            if (map_owner(from, map_global(to, rank, i)) == behind)
                new_part[i] = in[count++];
    }
    free(out);
    free(in);
}
