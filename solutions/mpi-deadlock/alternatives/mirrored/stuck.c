/* The swap is one MPI_Sendrecv, the root takes any tag, and the mean takes two reductions. */
#include "stuck.h"

void swap_with_partner(const double *mine, double *theirs, int count, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int partner = (rank ^ 1) < size ? rank ^ 1 : rank;
    MPI_Sendrecv(mine, count, MPI_DOUBLE, partner, 0, theirs, count, MPI_DOUBLE, partner, 0, comm,
                 MPI_STATUS_IGNORE);
}

void collect_readings(double reading, double *readings, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (rank != root) {
        MPI_Send(&reading, 1, MPI_DOUBLE, root, rank, comm);
        return;
    }
    for (int source = size - 1; source >= 0; source--) {
        if (source == root)
            readings[source] = reading;
        else
            MPI_Recv(&readings[source], 1, MPI_DOUBLE, source, MPI_ANY_TAG, comm,
                     MPI_STATUS_IGNORE);
    }
}

double mean_of_all(const double *values, int count, MPI_Comm comm)
{
    int total;
    MPI_Allreduce(&count, &total, 1, MPI_INT, MPI_SUM, comm);
    /* All ranks have the same total, so either all of them return here or none does. */
    if (total == 0)
        return 0;
    double mean = 0;
    for (int i = 0; i < count; i++)
        mean += values[i] / total;
    MPI_Allreduce(MPI_IN_PLACE, &mean, 1, MPI_DOUBLE, MPI_SUM, comm);
    return mean;
}
