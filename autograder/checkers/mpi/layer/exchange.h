/* Every collective is an exchange: each rank says what it gives to each member and what it takes
 * from each, and the referee checks that the two sides agree. */
#ifndef LABKIT_MPI_EXCHANGE_H
#define LABKIT_MPI_EXCHANGE_H

#include "buffers.h"
#include "comms.h"

struct exchange {
    const struct comm *comm;
    int root;         /* In the world, or ANY. */
    MPI_Op operation; /* Unless it is MPI_OP_NULL, all that is taken is combined in one buffer. */
    bool in_place;    /* What is given may overlap what is taken. */
    struct part *parts;
    struct buffer *given;
    struct buffer *taken;
};

struct exchange exchange_start(const struct comm *comm);

/* Sets the root, and returns whether it is this rank. */
bool exchange_root(struct exchange *exchange, int root);

/* The arguments after the member's rank are those of buffer_open. */
void exchange_give(struct exchange *exchange, int rank, const void *base, long skip, int count,
                   MPI_Datatype type);
void exchange_take(struct exchange *exchange, int rank, void *base, long skip, int count,
                   MPI_Datatype type);

/* Waits for all members, fills the buffers, and returns MPI_SUCCESS. */
int exchange_finish(struct exchange *exchange);

#endif
