/* The layer's communicators. The real library makes its own by spinning, which with more ranks than
 * cores takes a tenth of a second for each. */
#ifndef LABKIT_MPI_COMMS_H
#define LABKIT_MPI_COMMS_H

#include "calls.h"

enum {
    WORLD_CONTEXT,
    SELF_CONTEXT,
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
    long section;   /* In which it was made. */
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

/* Keeps a copy of a new communicator, and returns that. */
struct comm *comms_add(const struct comm *comm, MPI_Comm *handle);

/* Where one that has not been freed was made in this section, or 0. */
uintptr_t comms_leak(void);

#endif
