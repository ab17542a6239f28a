/* The program of `make run`: each rank gives the value 1, and prints its sum. */
#include "chain.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("rank %d has the sum %ld\n", rank, chain_sum(1, MPI_COMM_WORLD));
    return MPI_Finalize();
}
