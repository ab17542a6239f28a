/* Counts messages, bytes and rounds, as ranks.h describes them. */
#ifndef LABKIT_MPI_TRAFFIC_H
#define LABKIT_MPI_TRAFFIC_H

#include "world.h"

void traffic_start(void);
void traffic_stop(void);

/* Adds the bytes of a struct ranks_traffic, but of its messages only as many rows and columns as
 * there are ranks. */
void traffic_add_summary(struct text *bytes);

void traffic_message(const struct transfer *send, const struct transfer *receive);
void traffic_work(const struct rank *rank, long units);

/* For each part of a collective, and then for all its members. */
void traffic_part(const struct transfer *sender, const struct transfer *receiver, long bytes);
void traffic_collective(struct transfer *const *all, int members);

#endif
