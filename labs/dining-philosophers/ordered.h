/* Prevents deadlock with a lock order. The rules in dinner.h hold too. */
#ifndef ORDERED_H
#define ORDERED_H

#include "dinner.h"

/* Eats one meal. All philosophers follow one fixed ranking of the forks, which is yours to choose.
 * Each takes the earlier of its two forks first, and keeps it while it waits for the later one.
 * A philosopher who has to wait sleeps: it neither spins nor polls. */
void ordered_dine(const struct dinner *dinner, int seat);

#endif
