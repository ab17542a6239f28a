/* A whole MPI program. Every rank runs this main. Each but rank 0 sends rank 0 a number.
 *
 *   make run FILE=example.c NP=4      builds it and runs it on four ranks
 *   make check FILE=example.c NP=4    looks for faults in it
 */
#include <mpi.h>
#include <stdio.h>

enum {
    TAG = 0
};

/* By default an MPI call that fails ends the whole program, so no result needs checking. */
int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    if (rank == 0) {
        for (int source = 1; source < size; source++) {
            int square;
            MPI_Recv(&square, 1, MPI_INT, source, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            printf("rank %d of %d sent %d\n", source, size, square);
        }
    } else {
        const int square = rank * rank;
        /* To break the program, remove the next line. */
        MPI_Send(&square, 1, MPI_INT, 0, TAG, MPI_COMM_WORLD);
    }

    MPI_Finalize();
    return 0;
}
