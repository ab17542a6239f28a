/* Brings an output folder up to date with a class's hand-ins for one lab. It runs no code. */
#ifndef LABKIT_ENROL_H
#define LABKIT_ENROL_H

#include "arrivals.h"
#include "grader/input/course.h"
#include "grader/run/plan.h"

struct enrolment {
    const char *out;
    const struct plan *plan;
    const struct listing *listing;
    const char *submissions;
    const char *roster; /* A file to use, and to add to those of earlier runs; or NULL. */
    const char *from;   /* See arrivals_sort. */
    const char *prefix;
    const struct names *only; /* The students to take, by any key; or none for all. */
    bool force;               /* Run again even what has not changed. */
    bool is_week;             /* The hand-ins are for several labs. */
    const struct course *course;
};

/* Keeps each hand-in's files, and gives each student a record. Returns the students who have
 * something to grade, whether or not it has been run. */
struct names enrol(const struct enrolment *enrolment);

#endif
