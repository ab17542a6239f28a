/* The result file: all that the grader reads of a run. autograder/docs/formats.md describes it. */
#ifndef LABKIT_RESULT_H
#define LABKIT_RESULT_H

#include "catalog.h"
#include "outcome.h"

enum {
    RESULT_FORMAT = 1
};

/* What is said of the student's files as a whole. The last two may be NULL. */
struct remarks {
    const char *warnings;
    const char *suspicion;
    const char *forgery;
};

/* Writes setup->result by rename, so that it is whole or absent. */
void result_write(const struct setup *setup, const struct catalog *catalog,
                  const struct outcome *const *outcomes, struct remarks remarks);

#endif
