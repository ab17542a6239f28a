/* grades.csv. */
#ifndef LABKIT_GRADES_CSV_H
#define LABKIT_GRADES_CSV_H

#include "grader/marks/class_grades.h"

void grades_csv_write(const struct class_grades *grades);

/* Ends the program if the folder has a grades.csv that is not one of these. */
void grades_csv_check_replaceable(const char *out);

#endif
