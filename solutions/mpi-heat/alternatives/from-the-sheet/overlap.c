/* A sweep that works while its messages travel. */
#include "heat.h"

#include <math.h>

double sweep_overlapped(struct part *strip, enum colour colour, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int up = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int down = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    const int n = strip->columns.count;
    const int rows = strip->rows.count;
    MPI_Request requests[4];
    MPI_Irecv(cell(strip, -1, 0), n, MPI_DOUBLE, up, 0, comm, &requests[0]);
    MPI_Irecv(cell(strip, rows, 0), n, MPI_DOUBLE, down, 0, comm, &requests[1]);
    MPI_Isend(cell(strip, 0, 0), n, MPI_DOUBLE, up, 0, comm, &requests[2]);
    MPI_Isend(cell(strip, rows - 1, 0), n, MPI_DOUBLE, down, 0, comm, &requests[3]);
    double largest = strip->update(strip, colour, 1, rows - 1);
    MPI_Status statuses[4];
    MPI_Waitall(4, requests, statuses);
    largest = fmax(largest, strip->update(strip, colour, 0, 1));
    if (rows > 1)
        largest = fmax(largest, strip->update(strip, colour, rows - 1, rows));
    return largest;
}
