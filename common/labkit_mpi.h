/* A helper that the benchmarks of several MPI labs share. */
#ifndef LABKIT_MPI_H
#define LABKIT_MPI_H

#include <mpi.h>
#include <stdbool.h>

/* All ranks call it, and all get the same answer. */
static inline bool on_any_rank(bool condition)
{
    int any = condition;
    MPI_Allreduce(MPI_IN_PLACE, &any, 1, MPI_INT, MPI_LOR, MPI_COMM_WORLD);
    return any;
}

#endif
