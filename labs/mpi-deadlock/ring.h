/* The ring shift, three ways. The ranks of comm stand in a ring: rank r + 1 is on the right of rank
 * r, and rank 0 is on the right of the last. Each passes a block of count values to its right, and
 * gets the block from its left. A rank that is alone is its own neighbour, and gets its own block.
 *
 * Every rank of comm calls the function with the same count, which may be 0. Each sends one message
 * of count doubles and nothing else; it may leave even that out if it is alone, or if count is 0.
 * A block may be too large for the stack. None may use a collective call, use MPI_COMM_WORLD in
 * place of comm, or rely on MPI to buffer a message. README.md explains rounds; they are judged
 * from 5 ranks up. */
#ifndef RING_H
#define RING_H

#include <mpi.h>

/* Fills incoming with the left neighbour's outgoing, and leaves outgoing as it was. The two do not
 * overlap. Sends only with MPI_Send or MPI_Ssend, and receives only with MPI_Recv. Takes at most 2
 * rounds on an even number of ranks, and 3 on an odd number. */
void shift_odd_even(const double *outgoing, double *incoming, int count, MPI_Comm comm);

/* The same job in 1 round. Sends and receives only with MPI_Sendrecv or MPI_Sendrecv_replace. */
void shift_sendrecv(const double *outgoing, double *incoming, int count, MPI_Comm comm);

/* Something useful to do with a block while it travels. It only reads the values. */
typedef void block_work(const double *values, int count);

/* Replaces the values in block with the left neighbour's, in 1 round. Sends only with MPI_Isend or
 * MPI_Issend, and receives only with MPI_Irecv. May not call MPI_Request_free: a send that is freed
 * goes on reading its buffer, and nothing tells when it has finished.
 *
 * Calls work exactly once, even if alone or if count is 0, on the values that block held at the
 * start. That call comes after the send and the receive have been started, and before any call
 * that waits or checks for a message (such as MPI_Wait, MPI_Test or MPI_Probe). On return, every
 * request is complete and all that it allocated is freed. */
void shift_nonblocking(double *block, int count, block_work *work, MPI_Comm comm);

#endif
