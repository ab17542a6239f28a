/* Writes all that is computed from an output folder, and tells the TA what needs a look. */
#ifndef LABKIT_REPORTS_H
#define LABKIT_REPORTS_H

#include "grader/input/course.h"

/* Returns false if some score is lacking through the fault of this machine or the kit. */
bool reports_write(const char *out, const struct course *course);

/* Ends the program if a report would take the place of a file that labkit did not write. */
void reports_check_replaceable(const char *out);

#endif
