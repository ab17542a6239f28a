/* Tells a rank that polls in vain for ever from one that polls while it works. */
#ifndef LABKIT_MPI_POLLS_H
#define LABKIT_MPI_POLLS_H

#include "connection.h"

/* Asks the referee, unless this is a poll that is known to fail. False if it has failed. */
bool polls_ask(struct packet packet, const struct text *body, const char **reply_body);

#endif
