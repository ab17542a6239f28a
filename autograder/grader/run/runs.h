/* The runner's results, as the grader stores them: `run` and `hidden_run` in a student's record. */
#ifndef LABKIT_RUNS_H
#define LABKIT_RUNS_H

#include "grader/base/members.h"

/* NULL if the run has no such test. */
json_t *run_find_test(const json_t *run, const char *name);

/* The points of the tests that passed. */
long run_score(const json_t *run);

/* Whether it has the form of a run of that lab, with points that add up. */
bool run_is_whole(const json_t *run, const char *lab);

/* Adds "10 points not run: REASON" if the run has any. Returns whether it has. */
bool run_add_not_run(struct text *text, const json_t *run);

/* The shipped tests that need no second run: they have no points, or in this run of the reference
 * they never asked for a seed. */
struct names run_unseeded(const json_t *reference);

/* Gives a hidden run the shipped run's outcomes for the tests that it skipped. */
void run_fill_skipped(json_t *hidden, const json_t *shipped);

/* Whether a test of the task fails in the hidden run, though no test of its name failed in the
 * shipped one. */
bool run_fails_only_hidden(const json_t *shipped, const json_t *hidden, long task);

#endif
