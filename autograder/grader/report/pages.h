/* The HTML report: index.html, and a page for each student. */
#ifndef LABKIT_PAGES_H
#define LABKIT_PAGES_H

#include "grader/marks/class_grades.h"

/* Holds one record at a time. Removes the pages of students who are gone. */
void pages_write(const struct class_grades *grades);

#endif
