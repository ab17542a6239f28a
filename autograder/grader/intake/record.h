/* Makes a student's record from what has arrived and from the record that they had. */
#ifndef LABKIT_RECORD_H
#define LABKIT_RECORD_H

#include "enrol.h"
#include "grader/marks/roll.h"

struct recorder {
    const struct enrolment *enrolment;
    const struct roster *roster;
    struct roll roll; /* For the decisions. It is opened once some work has changed. */
};

/* Keeps the files, and fills in `record`, which has the student's ids and name. `old` may be NULL.
 * Returns false if this arrival must not take the place of the old work; `record` is then a copy of
 * that, with a remark. */
bool record_arrival(struct recorder *recorder, json_t *record, const json_t *old,
                    const struct arrival *whole);

/* Gives the record the roster's time, unless it has its own or that time is another version's. */
void record_follow_time(json_t *record, const struct person *person);

/* Adds a line for "Needs a look", unless it is there. */
void record_warn(json_t *record, const char *warning);

void recorder_free(struct recorder *recorder);

#endif
