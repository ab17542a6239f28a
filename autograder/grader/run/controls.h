/* Before a class is graded, the reference and the skeleton are, to show that this machine and this
 * kit can tell right from wrong. */
#ifndef LABKIT_CONTROLS_H
#define LABKIT_CONTROLS_H

#include "plan.h"
#include "sandbox.h"

/* Returns false, and adds why, if either does not score as it should. */
bool controls_hold(const struct sandbox *sandbox, const struct plan *plan, struct text *why);

#endif
