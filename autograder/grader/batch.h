/* Grades one lab for a whole class, several students at a time. */
#ifndef LABKIT_BATCH_H
#define LABKIT_BATCH_H

#include "kit.h"
#include "sandbox.h"

struct batch {
    const struct kit *kit;
    const struct sandbox *sandbox;
    const char *submissions;
    const struct names *students; /* Names within submissions. */
    const char *out;
    long jobs;
};

/* From now on Ctrl-C and SIGTERM stop a batch, rather than the program, so that it can tidy up. */
void batch_catch_interrupts(void);

/* Stores a record for each student. Returns false, having said why, if it had to stop short. */
bool batch_run(const struct batch *batch, const char *lab);

#endif
