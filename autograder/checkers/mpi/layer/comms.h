/* The layer's communicators. The real library does not know of the ranks. */
#ifndef LABKIT_MPI_COMMS_H
#define LABKIT_MPI_COMMS_H

#include "groups.h"

enum {
    MAX_DIMENSIONS = 8
};

struct grid {
    bool exists;
    int dimensions;
    int sides[MAX_DIMENSIONS];
    int periodic[MAX_DIMENSIONS];
};

/* It outlives MPI_Comm_free, since a request may still refer to it. */
struct comm {
    int context;
    uintptr_t site; /* Where it was made, or 0. */
    bool freed;
    int rank;
    struct group group;
    int offspring; /* How many contexts comm_new_context has made from it. */
    struct grid grid;
    char name[MPI_MAX_OBJECT_NAME];
};

void comms_begin_run(void);

/* It is a fault if the handle is not that of a live communicator. */
struct comm *comms_find(MPI_Comm handle);

/* The world's number for a rank, which is checked. `role` is as in "destination". */
int comm_member(const struct comm *comm, int rank, const char *role);

/* A context that nothing else has. All members get the same one, if they ask in the same order. */
int comm_new_context(struct comm *comm);

/* Keeps a copy of a new communicator, and returns that. */
struct comm *comms_add(const struct comm *comm, MPI_Comm *handle);

/* It is also a fault if the communicator is not Cartesian. */
struct comm *comms_find_grid(MPI_Comm handle);

/* The last coordinate counts fastest, and ranks are never reordered. Beyond an edge that does not
 * wrap round lies MPI_PROC_NULL. */
void grid_coordinates(const struct grid *grid, int rank, int *coordinates);
int grid_rank_at(const struct grid *grid, const int *coordinates);
int grid_neighbour(const struct grid *grid, int rank, int dimension, int distance);

#endif
