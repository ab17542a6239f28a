/* The layer's communicators. The real library makes its own by spinning, which with more ranks than
 * cores takes a tenth of a second for each. */
#ifndef LABKIT_MPI_COMMS_H
#define LABKIT_MPI_COMMS_H

#include "calls.h"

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
    int size;
    int members[MAX_RANKS]; /* Their ranks in the world. */
    struct grid grid;
};

void comms_begin_run(void);

/* It is a fault if the handle is not that of a live communicator. */
struct comm *comms_find(MPI_Comm handle);

/* The world's number for a rank, which is checked. `role` is as in "destination". */
int comm_member(const struct comm *comm, int rank, const char *role);
int comm_rank_of(const struct comm *comm, int member);

/* What MPI_Comm_split does. Returns the new communicator, or NULL if this rank gets none. */
struct comm *comms_split(const struct comm *parent, int color, int key, MPI_Comm *handle);

/* As types_leak and types_forgive. */
uintptr_t comms_leak(void);
void comms_forgive(void);

#endif
