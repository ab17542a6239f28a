/* course.ini: the course's name, and the labs of each week. */
#ifndef LABKIT_COURSE_H
#define LABKIT_COURSE_H

#include "kit.h"

enum {
    COURSE_FORMAT = 1,
    LAST_WEEK = 99
};

struct week {
    char *title; /* NULL if the course has no such week. */
    struct names labs;
};

struct course {
    char *path;
    char *name;
    struct week weeks[LAST_WEEK + 1];
};

/* Reads `given`, or if that is NULL the kit's own file. A mistake in it ends the program, with the
 * line and the cause. */
struct course course_read(const char *given, const struct kit *kit);
void course_free(struct course *course);

/* The number of the week that the user typed. Ends the program if the course has no such week. */
long course_find_week(const struct course *course, const char *typed);

#endif
