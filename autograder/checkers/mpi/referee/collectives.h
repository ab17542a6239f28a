/* Brings the members of a collective together. None leaves before all have come. */
#ifndef LABKIT_MPI_REFEREE_COLLECTIVES_H
#define LABKIT_MPI_REFEREE_COLLECTIVES_H

#include "world.h"

/* Answers all members, if all have made the same call. */
void collectives_try(struct rank *rank);

/* Member number `index` of the collective in which the rank waits. */
struct rank *collectives_member(const struct rank *rank, int index);

/* Whether both wait in a collective on one communicator, and whether it is the same one. */
bool collectives_together(const struct rank *one, const struct rank *other);
bool collectives_alike(const struct rank *one, const struct rank *other);

#endif
