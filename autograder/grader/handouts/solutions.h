/* A past week's solutions, for students. */
#ifndef LABKIT_SOLUTIONS_H
#define LABKIT_SOLUTIONS_H

#include "grader/input/course.h"

/* Writes the archive of the week's references and model answers into `out`. Unless forced, it ends
 * the program if the course shows that one of those labs is still open. */
void solutions_release(const struct kit *kit, const struct course *course, long number,
                       const char *out, bool force);

#endif
