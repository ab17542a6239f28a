/* A broadcast down a binomial tree. */
#include "broadcast.h"

enum {
    TAG = 0
};

void broadcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);

    /* Counting places from the root lets one tree serve every root. */
    const int place = (rank - root + size) % size;

    /* Before each round, the places below `have` hold the data. Naming the source keeps a message
     * of the next broadcast from being taken for this one. */
    for (int have = 1; have < size; have *= 2) {
        if (place < have && place + have < size)
            MPI_Send(buffer, count, type, (rank + have) % size, TAG, comm);
        else if (place >= have && place < 2 * have)
            MPI_Recv(buffer, count, type, (rank - have + size) % size, TAG, comm,
                     MPI_STATUS_IGNORE);
    }
}
