/* A class list: the TA's own, a Canvas gradebook, a Moodle worksheet or a list of repositories. */
#ifndef LABKIT_ROSTER_H
#define LABKIT_ROSTER_H

#include "keys.h"

#include <stdbool.h>

struct person {
    char *id;
    char *name;
    char *handed_in; /* As moment_add writes it, or "". */
    json_t *keys;
};

/* {0} is no roster. */
struct roster {
    struct person *people;
    size_t count;
    json_t *index; /* For keys_find. */
    json_t *teams;
};

/* A mistake in the file ends the program, with the line and the cause. */
struct roster roster_read(const char *path);
void roster_free(struct roster *roster);

/* An array of the places in `people` of that team's members, or NULL. */
const json_t *roster_team(const struct roster *roster, const char *name);

#endif
