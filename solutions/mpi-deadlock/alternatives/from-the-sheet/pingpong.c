/* Ranks 0 and 1 pass an array back and forth; rank 1 adds its step on each trip. */
#include "pingpong.h"

void ping_pong(double *ball, int count, int trips, double step, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (size < 2 || rank > 1)
        return;
    for (int t = 0; t < trips; t++) {
        if (rank == 0) {
            MPI_Send(ball, count, MPI_DOUBLE, 1, 0, comm);
            MPI_Recv(ball, count, MPI_DOUBLE, 1, 0, comm, MPI_STATUS_IGNORE);
        } else {
            MPI_Recv(ball, count, MPI_DOUBLE, 0, 0, comm, MPI_STATUS_IGNORE);
            if (count > 0)
                ball[0] += step;
            MPI_Send(ball, count, MPI_DOUBLE, 0, 0, comm);
        }
    }
}
