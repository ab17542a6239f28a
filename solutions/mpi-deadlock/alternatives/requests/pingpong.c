/* A game is a series of strokes, which the two ranks take in turn. */
#include "pingpong.h"

void ping_pong(double *ball, int count, int trips, double step, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    for (int stroke = 0; size > 1 && rank < 2 && stroke < 2 * trips; stroke++) {
        MPI_Request request;
        if (stroke % 2 == rank)
            MPI_Isend(ball, count, MPI_DOUBLE, 1 - rank, 0, comm, &request);
        else
            MPI_Irecv(ball, count, MPI_DOUBLE, 1 - rank, 0, comm, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        if (rank == 1 && stroke % 2 == 0 && count > 0)
            ball[0] += step;
    }
}
