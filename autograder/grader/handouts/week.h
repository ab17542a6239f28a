/* What students get for a week. */
#ifndef LABKIT_WEEK_H
#define LABKIT_WEEK_H

#include "grader/input/course.h"
#include "secrets.h"

/* The name of a week's folder, for printf. */
#define WEEK_NAME "week-%02ld"

/* Writes the week's folder and its archives into `out`. */
void week_pack(const struct kit *kit, const struct course *course, struct secrets *secrets,
               long number, const char *out);

#endif
