/* Does a piece of work for each student, each in a process of its own, and shows the progress. */
#ifndef LABKIT_WORKERS_H
#define LABKIT_WORKERS_H

#include "batch.h"

/* Returns false, having said so, if a worker failed or there was an interrupt. */
bool workers_run(const struct batch *batch, const struct names *students, long at_once,
                 const char *label, void (*work)(const struct batch *, const char *student));

#endif
