/* Runs what one student's record needs, and saves it. A fault of this machine's never takes the
 * place of a result that was valid. */
#ifndef LABKIT_JOB_H
#define LABKIT_JOB_H

#include "batch.h"

/* The shipped tests and the hidden ones. */
void job_test(const struct batch *batch, const char *student);

/* Runs them again, and takes the new outcome only for those that had timed out. */
void job_retry(const struct batch *batch, const char *student);

/* The benchmark. `reference` is the reference's tables, which are stored beside the student's.
 * One that fails is saved only with may_fail. Returns whether it was saved. */
bool job_time(const struct batch *batch, const char *student, json_t *reference, long seconds,
              bool may_fail);

/* Gives the first line of `why` as the reason that a student has no result, if they have none. */
void job_give_up(const struct batch *batch, const char *student, const char *why);

#endif
