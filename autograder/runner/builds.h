/* What the logs of the build say about the student's files. */
#ifndef LABKIT_BUILDS_H
#define LABKIT_BUILDS_H

#include "outcome.h"

/* True if the test's program exists. Otherwise fills in the outcome with the reason. */
bool builds_check(const struct options *options, const struct test *test, struct outcome *outcome);

/* Adds one of the student's files, as it was compiled. False if it is missing. */
bool builds_add_source(struct text *text, const struct options *options, const char *file);

/* Whether that file did not compile, for any checker of these tests. */
bool builds_has_failed(const struct options *options, const struct catalog *catalog,
                       const char *file);

/* Adds the compiler's warnings on the files that did compile, once each. */
void builds_add_warnings(struct text *text, const struct options *options,
                         const struct catalog *catalog);

/* Whether the student's code calls a function that sends a signal. */
bool builds_sends_signals(const struct options *options, const struct test *test);

/* Says so, if the student's code tries to call the part of the harness that reports a verdict. */
void builds_add_suspicion(struct text *text, const struct options *options,
                          const struct catalog *catalog);

/* Adds "queue.c:12" for the task's first TODO. False if none is left. */
bool builds_add_todo(struct text *text, const struct options *options, long task);

#endif
