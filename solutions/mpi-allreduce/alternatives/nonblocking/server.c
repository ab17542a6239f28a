/* The server takes vectors as they come, and sends all its replies at once. */
#include "allreduce.h"

#include <stdlib.h>

void allreduce_server(float *values, float *scratch, int n, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (n == 0)
        return;
    if (rank > 0) {
        MPI_Sendrecv_replace(values, n, MPI_FLOAT, 0, 1, 0, 2, comm, MPI_STATUS_IGNORE);
        return;
    }

    for (int count = 1; count < size; count++) {
        MPI_Recv(scratch, n, MPI_FLOAT, MPI_ANY_SOURCE, 1, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < n; i++)
            values[i] += scratch[i];
    }
    MPI_Request *requests = malloc(size * sizeof(MPI_Request));
    if (!requests)
        abort();
    for (int other = 1; other < size; other++)
        MPI_Isend(values, n, MPI_FLOAT, other, 2, comm, &requests[other]);
    for (int other = 1; other < size; other++)
        MPI_Wait(&requests[other], MPI_STATUS_IGNORE);
    free(requests);
}
