/* grades.csv. */
#ifndef LABKIT_GRADESHEET_H
#define LABKIT_GRADESHEET_H

#include "grader/marks/roll.h"

void gradesheet_write(const struct roll *roll);

/* Ends the program if the folder has a grades.csv that is not one of these. */
void gradesheet_check_room(const char *out);

#endif
