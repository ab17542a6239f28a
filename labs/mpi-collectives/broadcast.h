/* A broadcast made from sends and receives, with no collective. */
#ifndef BROADCAST_H
#define BROADCAST_H

#include <mpi.h>

/* Does what MPI_Bcast does: copies count items of type from the root's buffer to the buffer of
 * every other rank. All p ranks of comm call it, with the same count, type and root. count may be
 * 0, p may be any number, and root any rank. With one rank there is nothing to do. type may
 * be a derived one with gaps, which stay as they were.
 *
 * One broadcast may follow another at once, from a different root. The caller has no messages of
 * its own under way on comm, so any tag from 0 to 32,767 will do.
 *
 * Budget: ceil(log2 p) rounds, and no rank receives more than count items. In one round, a rank can
 * send one message and receive one, but cannot pass on what it receives in that round. Sends
 * that are pending together go in the order in which they were started. */
void broadcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm);

#endif
