/* Prevents deadlock by backing off. The rules in dinner.h hold too. */
#ifndef POLITE_H
#define POLITE_H

#include "dinner.h"

/* Eats one meal. Either fork may be taken first. A philosopher who finds the second one in use puts
 * the first down: it does not sleep, nap or keep trying with one fork in hand. While it holds no
 * fork, it may wait in any way.
 *
 * Every call must end even if all philosophers start or wake together and run at exactly the same
 * speed. So they cannot all retry in the very same way. */
void polite_dine(const struct dinner *dinner, int seat);

#endif
