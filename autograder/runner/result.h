/* The result file: all that the grader reads of a run. autograder/docs/formats.md describes it. */
#ifndef LABKIT_RESULT_H
#define LABKIT_RESULT_H

#include "outcome.h"

/* What is said of the student's files as a whole. All but the warnings may be NULL. */
struct remarks {
    const char *warnings;
    const char *suspicion;
    const char *forgery;
    const char *picture; /* The JSON of a failure's picture. */
    size_t pictured;     /* The index of its test. */
};

/* Writes options->result by rename, so that it is whole or absent. */
void result_write(const struct options *options, const struct catalog *catalog,
                  const struct outcome *const *outcomes, struct remarks remarks);

#endif
