/* Stretch tasks: those whose tests have no points. */
#ifndef LABKIT_STRETCH_H
#define LABKIT_STRETCH_H

#include "options.h"

/* Whether it is a stretch task that the student has not begun: each of its TODOs is still in an
 * empty function. Never so when tests were asked for by name or by checker. */
bool stretch_is_untouched(const struct options *options, const struct catalog *catalog, long task);

#endif
