/* Every collective is an exchange: each rank says what it sends to each member and what it expects
 * from each, and the referee checks that the two sides agree. */
#ifndef LABKIT_MPI_EXCHANGE_H
#define LABKIT_MPI_EXCHANGE_H

#include "buffers.h"
#include "comms.h"

struct exchange {
    const struct comm *comm;
    int root;         /* In the world, or ANY. */
    MPI_Op operation; /* Unless it is MPI_OP_NULL, it combines all that is received. */
    bool in_place;    /* What is sent may overlap what is received. */
    struct part *parts;
    struct buffer *sent;
    struct buffer *received;
};

struct exchange exchange_start(const struct comm *comm);

/* Sets the root, and returns whether it is this rank. */
bool exchange_root(struct exchange *exchange, int root);

/* Sends the buffer to that member or, if MPI writes to it, receives it from there. */
void exchange_add(struct exchange *exchange, int rank, struct buffer buffer);

/* Waits for all members, fills the buffers, and returns MPI_SUCCESS. */
int exchange_finish(struct exchange *exchange);

#endif
