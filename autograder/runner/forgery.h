/* Signs that student code claimed a pass that it had not earned. The runner looks for them when it
 * is grading. autograder/docs/isolation.md says what they cannot show. */
#ifndef LABKIT_FORGERY_H
#define LABKIT_FORGERY_H

#include "outcome.h"

#include <stdint.h>

/* A number that changes if anything touches the test programs or the result file. */
uint64_t forgery_fingerprint(const struct options *options);

/* Call it after the tests, with the fingerprint from before them. It runs a test of each task again
 * as a decoy: the same program with the same arguments, which fails where it would have passed.
 * Returns what proves a forgery, or NULL. */
const char *forgery_prove(const struct options *options, const struct catalog *catalog,
                          const struct outcome *const *outcomes, uint64_t fingerprint);

#endif
