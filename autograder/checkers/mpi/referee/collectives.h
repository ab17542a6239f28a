/* Brings the members of a collective together. It ends for none before all have posted it. */
#ifndef LABKIT_MPI_COLLECTIVES_H
#define LABKIT_MPI_COLLECTIVES_H

#include "world.h"

/* For one that has just been posted. If that was the last member, it ends for all. */
void collectives_settle(const struct transfer *collective);

#endif
