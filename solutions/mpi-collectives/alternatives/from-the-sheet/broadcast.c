/* Broadcasts along a binomial tree of sends and receives. */
#include "broadcast.h"

void broadcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    int rank, p;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &p);
    int me = (rank - root + p) % p;
    for (int s = 1; s < p; s *= 2) {
        if (me < s && me + s < p)
            MPI_Send(buffer, count, type, (rank + s) % p, 0, comm);
        else if (me >= s && me < 2 * s)
            MPI_Recv(buffer, count, type, (rank - s + p) % p, 0, comm, MPI_STATUS_IGNORE);
    }
}
