/* Two ranks pass an array back and forth. */
#include "pingpong.h"

enum {
    TAG_BALL = 0
};

void ping_pong(double *ball, int count, int trips, double step, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (size == 1 || rank > 1)
        return;

    /* Whenever one rank sends, the other receives, so neither needs a message to be buffered. */
    for (int trip = 0; trip < trips; trip++) {
        if (rank == 0) {
            MPI_Send(ball, count, MPI_DOUBLE, 1, TAG_BALL, comm);
            MPI_Recv(ball, count, MPI_DOUBLE, 1, TAG_BALL, comm, MPI_STATUS_IGNORE);
        } else {
            MPI_Recv(ball, count, MPI_DOUBLE, 0, TAG_BALL, comm, MPI_STATUS_IGNORE);
            if (count > 0)
                ball[0] += step;
            MPI_Send(ball, count, MPI_DOUBLE, 0, TAG_BALL, comm);
        }
    }
}
