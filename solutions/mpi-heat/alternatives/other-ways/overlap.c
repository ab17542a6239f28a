/* Sends only the colour that the neighbour will read, and waits for requests as they finish. */
#include "heat.h"

#include <math.h>

/* Starts to send, or to receive, the cells of a row that do not have that colour. */
static MPI_Request start(struct part *strip, enum colour colour, int row, int peer, MPI_Comm comm)
{
    const int column = (strip->rows.first + row + (int)colour + 1) % 2;
    MPI_Datatype type;
    MPI_Type_vector((strip->columns.count + 1 - column) / 2, 1, 2, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    MPI_Request request;
    if (row < 0 || row == strip->rows.count)
        MPI_Irecv(cell(strip, row, column), 1, type, peer, 0, comm, &request);
    else
        MPI_Isend(cell(strip, row, column), 1, type, peer, 0, comm, &request);
    MPI_Type_free(&type);
    return request; /* NOLINT(*.MPI-Checker): the caller waits. */
}

double sweep_overlapped(struct part *strip, enum colour colour, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int rows = strip->rows.count;
    MPI_Request requests[4];
    int count = 0;
    if (rank + 1 < size) {
        requests[count++] = start(strip, colour, rows - 1, rank + 1, comm);
        requests[count++] = start(strip, colour, rows, rank + 1, comm);
    }
    if (rank > 0) {
        requests[count++] = start(strip, colour, 0, rank - 1, comm);
        requests[count++] = start(strip, colour, -1, rank - 1, comm);
    }

    /* A row on the plate's edge needs no ghost on that side. */
    const int from = rank > 0;
    int to = rank + 1 < size ? rows - 1 : rows;
    to = to < from ? from : to;
    double change = strip->update(strip, colour, from, to);
    for (int left = count; left > 0; left--) {
        int which;
        MPI_Waitany(count, requests, &which, MPI_STATUS_IGNORE);
    }
    change = fmax(change, strip->update(strip, colour, 0, from));
    return fmax(change, strip->update(strip, colour, to, rows));
}
