/* Blocking calls, in pairs: first the pairs whose upper rank is even, then the others. */
#include "heat.h"

void exchange_rows(struct part *strip, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int rows = strip->rows.count;
    const int n = strip->columns.count;
    for (int parity = 0; parity < 2; parity++) {
        if (rank % 2 == parity && rank + 1 < size) {
            MPI_Send(cell(strip, rows - 1, 0), n, MPI_DOUBLE, rank + 1, 0, comm);
            MPI_Recv(cell(strip, rows, 0), n, MPI_DOUBLE, rank + 1, 0, comm, MPI_STATUS_IGNORE);
        } else if (rank % 2 != parity && rank > 0) {
            MPI_Recv(cell(strip, -1, 0), n, MPI_DOUBLE, rank - 1, 0, comm, MPI_STATUS_IGNORE);
            MPI_Send(cell(strip, 0, 0), n, MPI_DOUBLE, rank - 1, 0, comm);
        }
    }
}
