/* Makes a failing schedule short. */
#ifndef LABKIT_SHRINK_H
#define LABKIT_SHRINK_H

#include "checkers/threads/model/record.h"

/* Replaces *best, a failing run of the plan, with the shortest that fails in the same way. Returns
 * whether its choices replay it; if not, the plan's seed still does. */
bool shrink_schedule(struct plan plan, struct record *best);

#endif
