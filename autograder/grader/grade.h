/* A grade, computed from a stored record. */
#ifndef LABKIT_GRADE_H
#define LABKIT_GRADE_H

#include "store.h"

/* How the status of a record starts when the run left no result. */
#define NO_RESULT "no result"

struct grade {
    bool graded;    /* If not, there is no score: not even 0. */
    bool our_fault; /* It is not graded because of this machine or the kit. */
    long score;
    long max;
    struct text status; /* "graded", or why not, on one line. The caller frees it. */
};

struct grade grade_of(const json_t *record);

/* Writes out/grades.csv. */
void grade_write_csv(const char *out, const json_t *records);

#endif
