/* Starts the ranks through the real mpiexec, and ends them. */
#ifndef LABKIT_MPI_LAUNCH_H
#define LABKIT_MPI_LAUNCH_H

#include "lib/text.h"

/* `launcher` is this program's path: mpi.exec, beside it, holds the mpiexec command. Returns false,
 * with the cause and the remedy in `why`, unless a world of `count` ranks has said hello. */
bool launch_ranks(const char *launcher, int count, char *const *command, struct text *why);

/* Kills the ranks and mpiexec. It follows every launch_ranks, whether that succeeded or not. */
void launch_end(void);

#endif
