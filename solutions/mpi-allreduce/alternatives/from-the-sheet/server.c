/* All-reduce through rank 0, which adds up every vector and sends the sums back. */
#include "allreduce.h"

void allreduce_server(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank, p;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    if (rank != 0) {
        MPI_Send(values, n, MPI_FLOAT, 0, 0, comm);
        MPI_Recv(values, n, MPI_FLOAT, 0, 0, comm, MPI_STATUS_IGNORE);
        return;
    }
    for (int r = 1; r < p; r++) {
        MPI_Recv(scratch, n, MPI_FLOAT, r, 0, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, values, n, MPI_FLOAT, MPI_SUM);
    }
    for (int r = 1; r < p; r++)
        MPI_Send(values, n, MPI_FLOAT, r, 0, comm);
}
