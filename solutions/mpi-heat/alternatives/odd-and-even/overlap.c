/* Persistent requests, all started by one call. */
#include "heat.h"

#include <math.h>

/* NOLINTBEGIN(*.MPI-Checker): it does not know persistent requests. */
double sweep_overlapped(struct part *strip, enum colour colour, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int last = strip->rows.count - 1;
    const int n = strip->columns.count;
    MPI_Request requests[4];
    int count = 0;
    for (int side = -1; side <= 1; side += 2) {
        const int peer = rank + side;
        const int edge = side < 0 ? 0 : last;
        if (peer < 0 || peer == size)
            continue;
        MPI_Recv_init(cell(strip, edge + side, 0), n, MPI_DOUBLE, peer, 0, comm,
                      &requests[count++]);
        MPI_Send_init(cell(strip, edge, 0), n, MPI_DOUBLE, peer, 0, comm, &requests[count++]);
    }

    MPI_Startall(count, requests);
    double change = strip->update(strip, colour, 1, last);
    for (int i = 0; i < count; i++) {
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
        MPI_Request_free(&requests[i]);
    }
    change = fmax(change, strip->update(strip, colour, 0, 1));
    return last > 0 ? fmax(change, strip->update(strip, colour, last, last + 1)) : change;
}
/* NOLINTEND(*.MPI-Checker) */
