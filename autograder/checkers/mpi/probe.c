/* Prints the size of its world, so that find.sh can tell whether an MPI works. */
#include <mpi.h>
#include <stdio.h>

int main(void)
{
    int size = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    printf("world of %d\n", size);
    return MPI_Finalize();
}
