/* Counts messages, bytes and rounds, as ranks.h describes them. */
#ifndef LABKIT_MPI_TRAFFIC_H
#define LABKIT_MPI_TRAFFIC_H

#include "world.h"

void traffic_reset(void);

/* How many rounds lie behind the rank. */
long traffic_round(const struct rank *rank);
void traffic_reach(const struct rank *rank, long round);

/* Returns the round in which the message goes, from 1. */
long traffic_message(const struct transfer *send, const struct transfer *receive);

void traffic_part(const struct rank *giver, const struct rank *taker, long bytes);
void traffic_collective(const struct rank *rank, long round);

/* Adds the bytes of a struct ranks_traffic. */
void traffic_add_summary(struct text *bytes);

#endif
