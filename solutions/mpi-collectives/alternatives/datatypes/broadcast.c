/* A binomial tree by lowest set bit, with non-blocking sends to the largest subtree first. */
#include "broadcast.h"

enum {
    TAG = 7,
    MAX_CHILDREN = 31
};

void broadcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int place = (rank + size - root) % size;
    int bit = 1;
    while (bit < size && !(place & bit))
        bit *= 2;
    if (place != 0)
        MPI_Recv(buffer, count, type, (rank + size - bit) % size, TAG, comm, MPI_STATUS_IGNORE);

    MPI_Request requests[MAX_CHILDREN];
    int children = 0;
    for (bit /= 2; bit > 0; bit /= 2)
        if (place + bit < size)
            MPI_Isend(buffer, count, type, (rank + bit) % size, TAG, comm, &requests[children++]);
    for (int i = 0; i < children; i++)
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
}
