/* Counts messages, bytes and rounds, as ranks.h describes them. What each rank did is logged as it
 * happens, and simulated in rounds afterwards, since the order in which the referee happened to
 * match the messages must not count. */
#ifndef LABKIT_MPI_TRAFFIC_H
#define LABKIT_MPI_TRAFFIC_H

#include "world.h"

/* Counting starts with the first of these, and stops at the second, which adds the bytes of a
 * struct ranks_traffic. */
void traffic_start(void);
void traffic_add_summary(struct text *bytes);

void traffic_post(struct transfer *transfer);
void traffic_message(const struct transfer *send, const struct transfer *receive);
void traffic_wait(const struct transfer *transfer);
void traffic_work(const struct rank *rank, long units);

/* For each part of a collective, and for each of its members in turn. */
void traffic_part(const struct rank *sender, const struct rank *receiver, long bytes);
void traffic_collective(const struct rank *member, int index, int members);

/* Simulates the log so far. traffic_arrival then gives the round in which a transfer ends or, if it
 * is unmatched, the first in which it could. */
void traffic_simulate(void);
long traffic_arrival(const struct transfer *transfer);

#endif
