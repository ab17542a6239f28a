/* A partner swap, a collection at a root and a global mean, none of which can hang. */
#include "stuck.h"

#include <string.h>

enum {
    TAG_SWAP = 1,
    TAG_READING = 2
};

void swap_with_partner(const double *mine, double *theirs, int count, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int partner = rank % 2 == 0 ? rank + 1 : rank - 1;
    if (partner == size) {
        memcpy(theirs, mine, count * sizeof *mine);
        return;
    }

    if (rank % 2 == 0) {
        MPI_Send(mine, count, MPI_DOUBLE, partner, TAG_SWAP, comm);
        MPI_Recv(theirs, count, MPI_DOUBLE, partner, TAG_SWAP, comm, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(theirs, count, MPI_DOUBLE, partner, TAG_SWAP, comm, MPI_STATUS_IGNORE);
        MPI_Send(mine, count, MPI_DOUBLE, partner, TAG_SWAP, comm);
    }
}

void collect_readings(double reading, double *readings, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != root) {
        MPI_Send(&reading, 1, MPI_DOUBLE, root, TAG_READING, comm);
        return;
    }

    readings[root] = reading;
    for (int source = 0; source < size; source++)
        if (source != root)
            MPI_Recv(&readings[source], 1, MPI_DOUBLE, source, TAG_READING, comm,
                     MPI_STATUS_IGNORE);
}

double mean_of_all(const double *values, int count, MPI_Comm comm)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];

    const double mine[2] = {sum, count};
    double all[2];
    MPI_Allreduce(mine, all, 2, MPI_DOUBLE, MPI_SUM, comm);
    return all[1] > 0 ? all[0] / all[1] : 0;
}
