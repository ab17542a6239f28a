/* Every collective is an exchange: each rank says what it sends to each member and what it expects
 * from each, and the referee checks that the two sides agree. */
#ifndef LABKIT_MPI_EXCHANGE_H
#define LABKIT_MPI_EXCHANGE_H

#include "buffers.h"
#include "comms.h"

struct exchange {
    struct comm *comm;
    int root;         /* In the world, or ANY. */
    MPI_Op operation; /* Unless it is MPI_OP_NULL, it combines all that is received. */
    bool in_place;    /* What is sent may overlap what is received. */

    /* Each member has this many parts. Only a neighbour in several directions needs more than 1. */
    int lanes;
    int part_count;

    /* The parts that are sent, those that are received, then the arrays that describe them. The
     * request that is made from the exchange frees these. */
    struct buffer *buffers;
    int buffer_count;
};

struct exchange exchange_start(struct comm *comm, int lanes);

/* Sets the root, and returns whether it is this rank. */
bool exchange_root(struct exchange *exchange, int root);

/* Sends the buffer as that part or, if MPI writes to it, receives it. A member's parts start at its
 * rank times the lanes. */
void exchange_add(struct exchange *exchange, int part, struct buffer buffer);

/* Checks an array of counts or the like, which MPI may read until the collective has ended. */
void exchange_add_array(struct exchange *exchange, const void *array, int count, size_t size,
                        const char *what);

/* The packet that posts it. It is a fault if its buffers overlap. */
struct packet exchange_packet(const struct exchange *exchange);

/* The body of that packet, and what to do with the bytes that come back, which stop at `end`. */
void exchange_pack(const struct exchange *exchange, struct text *body);
void exchange_unpack(const struct exchange *exchange, const char *end);

#endif
