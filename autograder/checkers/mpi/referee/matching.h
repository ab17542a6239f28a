/* Pairs sends with receives, by MPI's rules of order, and replies to waits and probes. */
#ifndef LABKIT_MPI_MATCHING_H
#define LABKIT_MPI_MATCHING_H

#include "world.h"

/* Takes a packet that posts, cancels or detaches a transfer. It keeps the body of the first
 * kind, and sets *body to NULL. */
void matching_take(struct rank *rank, const struct packet *packet, char **body);

/* Replies to the rank's wait, probe or flush, if that takes no choice. */
void matching_try(struct rank *rank);

/* Settles one MPI_ANY_SOURCE or MPI_Waitany. False if none has a candidate. */
bool matching_choose(void);

#endif
