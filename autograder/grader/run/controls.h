/* Before a class is graded, the reference and the skeleton are, to show that this machine and this
 * kit can tell right from wrong. */
#ifndef LABKIT_CONTROLS_H
#define LABKIT_CONTROLS_H

#include "batch.h"

/* Returns false, and adds why, if either does not score as it should. Fills in batch->unseeded. */
bool controls_hold(struct batch *batch, struct text *why);

#endif
