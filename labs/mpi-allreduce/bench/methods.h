/* The all-reduces that run.c and bench.c compare: MPI's own, and your four. */
#ifndef METHODS_H
#define METHODS_H

#include "allreduce.h"

static inline void allreduce_library(float *values, float *scratch, int n, MPI_Comm comm)
{
    (void)scratch;
    MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_FLOAT, MPI_SUM, comm);
}

enum {
    LIBRARY,
    RING,
    HALVING,
    SERVER,
    TREES,
    METHODS
};

static const struct method {
    const char *name;
    allreduce_function *function;
} methods[METHODS] = {
    [LIBRARY] = {"MPI_Allreduce", allreduce_library},
    [RING] = {"ring", allreduce_ring},
    [HALVING] = {"halving", allreduce_halving},
    [SERVER] = {"server", allreduce_server},
    [TREES] = {"trees", allreduce_trees},
};

#endif
