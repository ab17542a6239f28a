/* Two ranks pass an array back and forth. */
#ifndef PINGPONG_H
#define PINGPONG_H

#include <mpi.h>

/* Every rank of comm calls this, with the same count and trips. Either may be 0. The ball may
 * be too large for the stack, and there may be more trips than there are tags.
 *
 * In one trip, rank 0 sends the count values of its ball to rank 1, which receives them into its
 * own ball, adds its own step to the first value (if there is one), and sends them all back into
 * rank 0's ball. So a trip is two messages of count doubles, even when count is 0. The next trip
 * starts when the ball is back. Only rank 1's step is used, and no other rank knows it.
 *
 * Ranks from 2 up do nothing. If comm has only one rank, that rank does nothing too. Do not use a
 * collective call or MPI_Request_free, and do not use MPI_COMM_WORLD in place of comm. */
void ping_pong(double *ball, int count, int trips, double step, MPI_Comm comm);

#endif
