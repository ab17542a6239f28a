/* A broadcast by halving: whoever has the data hands half of its ranks to another. */
#include "broadcast.h"

void broadcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (count == 0)
        return;
    const int place = (rank + size - root) % size;
    int low = 0;
    int high = size;
    while (high - low > 1) {
        const int middle = (low + high + 1) / 2;
        if (place == low)
            MPI_Ssend(buffer, count, type, (middle + root) % size, middle, comm);
        if (place == middle)
            MPI_Recv(buffer, count, type, (low + root) % size, middle, comm, MPI_STATUS_IGNORE);
        if (place < middle)
            high = middle;
        else
            low = middle;
    }
}
