/* Fills a strip's ghost rows. Even ranks send first and odd ranks receive first, so no chain forms.
 */
#include "heat.h"

void exchange_rows(struct part *strip, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int up = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int down = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    const int n = strip->columns.count;
    const int rows = strip->rows.count;
    for (int turn = 0; turn < 2; turn++) {
        if (rank % 2 == turn) {
            MPI_Send(cell(strip, 0, 0), n, MPI_DOUBLE, up, 0, comm);
            MPI_Send(cell(strip, rows - 1, 0), n, MPI_DOUBLE, down, 0, comm);
        } else {
            MPI_Recv(cell(strip, rows, 0), n, MPI_DOUBLE, down, 0, comm, MPI_STATUS_IGNORE);
            MPI_Recv(cell(strip, -1, 0), n, MPI_DOUBLE, up, 0, comm, MPI_STATUS_IGNORE);
        }
    }
}
