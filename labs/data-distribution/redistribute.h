/* Moves an array from one distribution to another. */
#ifndef REDISTRIBUTE_H
#define REDISTRIBUTE_H

#include "maps.h"

#include <mpi.h>

/* Every rank of comm calls it, with the same from and to. Those have the same n, which may be 0 and
 * fits an int, and their p is the size of comm. old_part is this rank's part under `from`, and is
 * left as it was. new_part is filled with its part under `to`. The two do not overlap, and one that
 * has no elements is NULL. A part may be too large for the stack, comm may be a subset of
 * MPI_COMM_WORLD, and one call may follow another at once.
 *
 * Nothing is sent but the elements that change owner, each once, straight to its new owner. Use one
 * blocking collective call (MPI_Barrier counts as one), or at most one message from each rank to
 * each other. Memory and datatypes are freed. If memory runs out, call MPI_Abort. */
void redistribute(struct distribution from, const double *old_part, struct distribution to,
                  double *new_part, MPI_Comm comm);

#endif
