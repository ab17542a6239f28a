/* Scatter and gather by one message for each rank, empty or not. */
#include "transfer.h"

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

void scatter(struct distribution line, const double *whole, double *part, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank != root) {
        MPI_Recv(part, (int)map_count(line, rank), MPI_DOUBLE, root, 0, comm, MPI_STATUS_IGNORE);
        return;
    }
    double *buffer = new_buffer(map_count(line, 0), comm);
    for (int peer = 0; peer < line.p; peer++) {
        const int count = (int)map_count(line, peer);
        for (int i = 0; i < count; i++)
            (peer == root ? part : buffer)[i] = whole[map_global(line, peer, i)];
        if (peer != root)
            MPI_Send(buffer, count, MPI_DOUBLE, peer, 0, comm);
    }
    free(buffer);
}

void gather(struct distribution line, const double *part, double *whole, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank != root) {
        MPI_Send(part, (int)map_count(line, rank), MPI_DOUBLE, root, 0, comm);
        return;
    }
    double *buffer = new_buffer(map_count(line, 0), comm);
    for (int peer = 0; peer < line.p; peer++) {
        const int count = (int)map_count(line, peer);
        if (peer != root)
            MPI_Recv(buffer, count, MPI_DOUBLE, peer, 0, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < count; i++)
            whole[map_global(line, peer, i)] = (peer == root ? part : buffer)[i];
    }
    free(buffer);
}
