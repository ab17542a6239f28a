/* Works out how many rounds some messages take, as ranks.h describes them. What each rank did is
 * noted as it happens, and played again in rounds afterwards, since the order in which the referee
 * happened to match the messages must not count. */
#ifndef LABKIT_MPI_ROUNDS_H
#define LABKIT_MPI_ROUNDS_H

#include "world.h"

/* Forgets what was noted, and says whether to note what follows. */
void rounds_reset(bool takes_notes);

void rounds_post(struct transfer *transfer);
void rounds_match(const struct transfer *send, const struct transfer *receive);
void rounds_wait(const struct transfer *transfer);

/* A collective, for each of its members in turn. */
void rounds_meet(const struct rank *member, int index, int members);

/* Plays what has been noted so far, and keeps the notes. rounds_arrival then gives the round in
 * which a transfer ends or, if it is unmatched, the first in which it could. */
void rounds_rehearse(void);
long rounds_arrival(const struct transfer *transfer);

/* Returns the number of rounds, and draws the first few. It uses the notes up. */
long rounds_play(struct text *picture);

#endif
