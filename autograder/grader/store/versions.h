/* A record counts the versions of its hand-in. When a new one comes, the times and decisions that
 * were about the old one are listed in the record as outdated, by their values. So one that is
 * changed afterwards is about the new version, and decisions.csv need not be touched. */
#ifndef LABKIT_VERSIONS_H
#define LABKIT_VERSIONS_H

#include "grader/base/json.h"
#include "grader/input/decisions.h"

/* From 1, or 0 if no work has been taken. */
long versions_number(const json_t *record);

/* Notes that this was not given for the record's version. A NULL or empty one is passed over. */
void versions_outdate_decision(json_t *record, const struct decision *decision);
void versions_outdate_time(json_t *record, const char *time);

/* The version that outdated it, or 0. */
long versions_decision_outdated(const json_t *record, const struct decision *decision);
long versions_time_outdated(const json_t *record, const char *time);

#endif
