/* Tells a rank that polls in vain for ever from one that polls while it works. */
#ifndef LABKIT_MPI_POLLS_H
#define LABKIT_MPI_POLLS_H

#include "link.h"

/* Asks the referee, unless this is a poll whose answer is known to be no. Returns whether the
 * answer is yes. */
bool polls_ask(struct note note, const struct text *body, const char **answer);

/* The program has stored there, or has changed something that no hook sees, such as a clock. */
void polls_note_store(uintptr_t address);
void polls_note_change(void);

#endif
