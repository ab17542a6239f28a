/* Pairs sends with receives, by MPI's rules of order. */
#ifndef LABKIT_MPI_MATCHING_H
#define LABKIT_MPI_MATCHING_H

#include "world.h"

/* Takes a note that posts, cancels or detaches a transfer, and owns its body. */
void matching_take(struct rank *rank, const struct note *note, char *body);

/* Answers the rank's wait or probe, if that takes no choice. */
void matching_try(struct rank *rank);

/* Settles one MPI_ANY_SOURCE or MPI_Waitany. False if none has a candidate. */
bool matching_choose(void);

/* The transfers that a rank waits for, in turn. NULL after the last. */
struct transfer *matching_awaited(const struct rank *rank, size_t index);

/* Whether what is given has the types of the start of what is taken. */
bool signatures_agree(const struct signature *given, const struct signature *taken);

#endif
