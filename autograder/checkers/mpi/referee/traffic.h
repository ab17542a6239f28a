/* Counts messages, bytes and rounds, as ranks.h describes them. What each rank did is logged as it
 * happens, and simulated in rounds afterwards, since the order in which the referee happened to
 * match the messages must not count. */
#ifndef LABKIT_MPI_TRAFFIC_H
#define LABKIT_MPI_TRAFFIC_H

#include "world.h"

void traffic_start(void);
void traffic_stop(void);

/* Adds the bytes of a struct ranks_traffic, but of its messages only as many rows and columns as
 * there are ranks. */
void traffic_add_summary(struct text *bytes);

void traffic_post(struct transfer *transfer);
void traffic_message(const struct transfer *send, const struct transfer *receive);
void traffic_wait(const struct transfer *transfer);
void traffic_flush(const struct rank *rank);
void traffic_work(const struct rank *rank, long units);

/* For each part of a collective, and then for all its members. */
void traffic_part(const struct transfer *sender, const struct transfer *receiver, long bytes);
void traffic_collective(struct transfer *const *all, int members);

/* Simulates the log so far. traffic_arrival then gives the round in which a transfer ends or, if it
 * is unmatched, the first in which it could. */
void traffic_simulate(void);
long traffic_arrival(const struct transfer *transfer);

#endif
