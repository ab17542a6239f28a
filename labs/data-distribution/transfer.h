/* Moves an array between one rank, the root, and the parts that maps.h describes.
 *
 * Every rank of comm makes the call, with the same line and root. line.p is the size of comm, and
 * ranks are ranks in comm, which may be a subset of MPI_COMM_WORLD. line.n may be 0, or too large
 * for an array on the stack, but is small enough for MPI's counts, which are ints.
 *
 * `whole` has line.n elements on the root, and is NULL elsewhere. `part` has exactly this rank's
 * map_count, and is NULL if that is 0. The root has a part too. One call may follow another at
 * once, so a fast rank may be in the next while others are still in this one.
 *
 * Nothing is sent but the elements, each at most once, straight to the rank that needs it. Use one
 * blocking collective call (MPI_Barrier counts as one), or at most one message between the root and
 * each other rank. The input is left as it was, and memory and datatypes are freed. If memory runs
 * out, call MPI_Abort. */
#ifndef TRANSFER_H
#define TRANSFER_H

#include "maps.h"

#include <mpi.h>

/* Fills every rank's part from the root's whole. */
void scatter(struct distribution line, const double *whole, double *part, int root, MPI_Comm comm);

/* Fills the root's whole from every rank's part. */
void gather(struct distribution line, const double *part, double *whole, int root, MPI_Comm comm);

#endif
