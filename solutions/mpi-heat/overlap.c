/* A sweep that works while its messages travel. */
#include "heat.h"

#include <math.h>

double sweep_overlapped(struct part *strip, enum colour colour, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int below = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    const int rows = strip->rows.count;
    const int columns = strip->columns.count;

    MPI_Request requests[4];
    MPI_Status statuses[4];
    MPI_Irecv(cell(strip, -1, 0), columns, MPI_DOUBLE, above, 0, comm, &requests[0]);
    MPI_Irecv(cell(strip, rows, 0), columns, MPI_DOUBLE, below, 0, comm, &requests[1]);
    MPI_Isend(cell(strip, 0, 0), columns, MPI_DOUBLE, above, 0, comm, &requests[2]);
    MPI_Isend(cell(strip, rows - 1, 0), columns, MPI_DOUBLE, below, 0, comm, &requests[3]);

    /* The inner rows read no ghost, and only read the two rows that are being sent. */
    double change = strip->update(strip, colour, 1, rows - 1);

    /* The edge rows need the receives to be over, and the sends too, since they change. */
    MPI_Waitall(4, requests, statuses);
    change = fmax(change, strip->update(strip, colour, 0, 1));
    if (rows > 1)
        change = fmax(change, strip->update(strip, colour, rows - 1, rows));
    return change;
}
