/* Fills a strip's ghost rows. */
#include "heat.h"

void exchange_rows(struct part *strip, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    /* A receive from MPI_PROC_NULL leaves its buffer alone, so the plate's edge stays fixed. */
    const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int below = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    const int rows = strip->rows.count;
    const int columns = strip->columns.count;

    /* All shift up, then all shift down, so every send meets a receive at once. */
    MPI_Sendrecv(cell(strip, 0, 0), columns, MPI_DOUBLE, above, 0, cell(strip, rows, 0), columns,
                 MPI_DOUBLE, below, 0, comm, MPI_STATUS_IGNORE);
    MPI_Sendrecv(cell(strip, rows - 1, 0), columns, MPI_DOUBLE, below, 0, cell(strip, -1, 0),
                 columns, MPI_DOUBLE, above, 0, comm, MPI_STATUS_IGNORE);
}
