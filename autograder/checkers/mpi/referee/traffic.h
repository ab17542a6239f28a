/* Counts messages and bytes, as ranks.h describes them. */
#ifndef LABKIT_MPI_TRAFFIC_H
#define LABKIT_MPI_TRAFFIC_H

#include "world.h"

/* Counting starts with the first of these, and stops at the first summary. */
void traffic_start(void);

void traffic_message(const struct transfer *send, const struct transfer *receive);
void traffic_part(const struct rank *giver, const struct rank *taker, long bytes);
void traffic_collective(const struct rank *rank);
void traffic_work(const struct rank *rank, long units);

/* Adds the bytes of a struct ranks_traffic. */
void traffic_add_summary(struct text *bytes);

#endif
