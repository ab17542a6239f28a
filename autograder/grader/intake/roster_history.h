/* rosters/LAB.json: everyone who has been on a roster for the lab. */
#ifndef LABKIT_ROSTER_HISTORY_H
#define LABKIT_ROSTER_HISTORY_H

#include "grader/input/roster.h"

/* The people of `given`, which may be NULL, and then those of earlier rosters who are not on it. */
struct roster roster_history_open(const char *out, const char *lab, const char *given);

/* Whose a stored record is by this roster, as keys_find gives it. */
long roster_history_find_owner(const struct roster *roster, const json_t *record);

void roster_history_save(const char *out, const char *lab, const struct roster *roster);

#endif
