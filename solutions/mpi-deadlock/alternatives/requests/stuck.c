/* Every send is non-blocking, and is waited for only after the receives. The reduction is
 * non-blocking too. */
#include "stuck.h"

void swap_with_partner(const double *mine, double *theirs, int count, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int partner = (rank ^ 1) < size ? rank ^ 1 : rank;
    MPI_Request request;
    MPI_Isend(mine, count, MPI_DOUBLE, partner, 0, comm, &request);
    MPI_Recv(theirs, count, MPI_DOUBLE, partner, 0, comm, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void collect_readings(double reading, double *readings, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Request request;
    MPI_Isend(&reading, 1, MPI_DOUBLE, root, rank, comm, &request);
    for (int source = 0; rank == root && source < size; source++)
        MPI_Recv(&readings[source], 1, MPI_DOUBLE, MPI_ANY_SOURCE, source, comm, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

double mean_of_all(const double *values, int count, MPI_Comm comm)
{
    double mine[2] = {0, count};
    for (int i = 0; i < count; i++)
        mine[0] += values[i];
    double all[2] = {0, 0};
    MPI_Request request;
    MPI_Ireduce(mine, all, 2, MPI_DOUBLE, MPI_SUM, 0, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    double mean = all[1] > 0 ? all[0] / all[1] : 0;
    MPI_Bcast(&mean, 1, MPI_DOUBLE, 0, comm);
    return mean;
}
