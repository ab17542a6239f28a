/* All-reduce through one server. */
#include "allreduce.h"

enum {
    SERVER = 0,
    TAG = 0
};

void allreduce_server(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    if (rank != SERVER) {
        MPI_Send(values, n, MPI_FLOAT, SERVER, TAG, comm);
        MPI_Recv(values, n, MPI_FLOAT, SERVER, TAG, comm, MPI_STATUS_IGNORE);
        return;
    }

    /* In order of rank, not of arrival, so that every run rounds in the same way. */
    for (int other = 1; other < size; other++) {
        MPI_Recv(scratch, n, MPI_FLOAT, other, TAG, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(scratch, values, n, MPI_FLOAT, MPI_SUM);
    }
    for (int other = 1; other < size; other++)
        MPI_Send(values, n, MPI_FLOAT, other, TAG, comm);
}
