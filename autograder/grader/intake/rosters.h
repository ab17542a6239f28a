/* rosters/LAB.json: everyone who has been on a roster for the lab. */
#ifndef LABKIT_ROSTERS_H
#define LABKIT_ROSTERS_H

#include "grader/input/roster.h"

/* The people of `given`, which may be NULL, and then those of earlier rosters who are not on it. */
struct roster rosters_open(const char *out, const char *lab, const char *given);

/* Whose a stored record is by this roster, as keys_find gives it. */
long rosters_find_owner(const struct roster *roster, const json_t *record);

void rosters_save(const char *out, const char *lab, const struct roster *roster);

#endif
