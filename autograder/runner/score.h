/* The score as one number, in BUILD/score, for a caller that has no JSON reader: a week's Makefile
 * and Autolab's script. */
#ifndef LABKIT_SCORE_H
#define LABKIT_SCORE_H

#include "outcome.h"

void score_write(const struct options *options, long score);

/* The score that the grader would give, but for hidden test files. If LABKIT_SEED_FILE names a file
 * with a seed, the seeded tests that passed run again on it, and a task keeps its points only if
 * they pass. Leaves no file if a test with points was not run. */
void score_write_graded(const struct options *options, const struct catalog *catalog,
                        const struct outcome *const *outcomes);

#endif
