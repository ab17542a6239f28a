/* Gradescope's results.json, for an output folder that holds one student. */
#ifndef LABKIT_GRADESCOPE_RESULTS_H
#define LABKIT_GRADESCOPE_RESULTS_H

#include "grader/marks/class_grades.h"

/* `metadata` is Gradescope's submission_metadata.json. After a fault of ours, the file has no
 * score, and this returns false. */
bool gradescope_results_write(const char *out, const struct lab_grades *lab, const char *metadata,
                              const char *to);

#endif
