/* Four ways to sum a vector over the ranks of a communicator. These rules hold for every function.
 *
 * All p ranks of comm call it, with the same n, which may be 0, less than p, or very large. comm
 * need not be MPI_COMM_WORLD, so do not use that in its place, and "rank" means the rank in comm.
 * With one rank, values stays as it is.
 *
 * values holds n floats. scratch is room for n more, to use as you like: it holds garbage at the
 * start, and nobody reads it afterwards. Free anything else that you allocate.
 *
 * Use sends and receives, and none of MPI's collectives. Do not count on a send being buffered.
 * In one round, a rank can send one message and receive one. Empty messages are allowed, and count.
 * Whatever a message holds is counted against the limits, so send nothing but the values.
 * Except in task 5, rounds are judged in every order in which MPI_Waitany could return. It may wait
 * for the later of two requests, and that wait counts, so prefer MPI_Waitall there. */
#ifndef ALLREDUCE_H
#define ALLREDUCE_H

#include <mpi.h>

/* Each allreduce_ function replaces values[i], on every rank, with its sum over all the ranks. */
typedef void allreduce_function(float *values, float *scratch, int n, MPI_Comm comm);

/* Task 1, in server.c. Rank 0 is the server. Every other rank sends at most n values and receives
 * at most n, and rank 0 receives n from each. At most 2(p - 1) rounds. */
void allreduce_server(float *values, float *scratch, int n, MPI_Comm comm);

/* Task 3, in ring.c. The vector is cut into p chunks by chunk_start. In each of these three, a rank
 * sends to one other rank only: its neighbour in the ring. */

/* Leaves the sums of chunk r in their place in values on rank r. The other chunks may end up as
 * anything. At most p - 1 rounds, and a rank sends at most (p - 1) ceil(n/p) values. */
void ring_reduce_scatter(float *values, float *scratch, int n, MPI_Comm comm);

/* Copies chunk r of values from rank r to every rank, for each r. A rank's other chunks hold
 * garbage at the start. The limits are the same. */
void ring_allgather(float *values, int n, MPI_Comm comm);

/* At most 2(p - 1) rounds, and a rank sends at most 2(p - 1) ceil(n/p) values. */
void allreduce_ring(float *values, float *scratch, int n, MPI_Comm comm);

/* Task 4, in halving.c. Let q be the largest power of two that is at most p. If p is q, it takes at
 * most 2 log2(q) rounds, and a rank sends at most 2(q - 1) ceil(n/q) values. Otherwise it may take
 * two rounds more, and a rank may send n values more. */
void allreduce_halving(float *values, float *scratch, int n, MPI_Comm comm);

/* Task 5 (stretch), in trees.c. A rank sends at most 4 messages, and 4 ceil(n/2) values in all.
 * At most 4 ceil(log2(p)) rounds. */
void allreduce_trees(float *values, float *scratch, int n, MPI_Comm comm);

#endif
