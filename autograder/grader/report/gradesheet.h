/* grades.csv. */
#ifndef LABKIT_GRADESHEET_H
#define LABKIT_GRADESHEET_H

#include "grader/marks/roll.h"

void gradesheet_write(const struct roll *roll);

#endif
