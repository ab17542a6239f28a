/* Three small jobs for a group of ranks. Every rank of comm calls the function, and may call it
 * again as soon as it returns. None may rely on MPI to buffer a message, call MPI_Request_free, or
 * use MPI_COMM_WORLD in place of comm. An array may be too large for the stack. */
#ifndef STUCK_H
#define STUCK_H

#include <mpi.h>

/* Ranks 0 and 1 are partners, 2 and 3 are, and so on. Fills theirs with the partner's count values,
 * and leaves mine as it was. A last rank with no partner gets a copy of its own values. count is
 * the same on all ranks and may be 0, and the arrays do not overlap. Use no collective call. */
void swap_with_partner(const double *mine, double *theirs, int count, MPI_Comm comm);

/* On rank root, sets readings[r] to the reading that rank r gave to this call, for every rank,
 * root included. On the others, readings is NULL. All ranks name the same root. Use no collective
 * call. */
void collect_readings(double reading, double *readings, int root, MPI_Comm comm);

/* Returns, on every rank, the mean of all the values of all the ranks, or 0 if there are none. Each
 * rank has a count of its own, which may be 0. The mean is right to 12 digits, which a float
 * cannot hold. Use collective calls, and no sends or receives. */
double mean_of_all(const double *values, int count, MPI_Comm comm);

#endif
