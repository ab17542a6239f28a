/* The lines of all the sites in a record, looked up at one go. */
#ifndef LABKIT_SITES_H
#define LABKIT_SITES_H

#include "checkers/threads/model/record.h"
#include "lib/places.h"

/* Starts as {0}, but for is_program. */
struct sites {
    bool is_program;
    uintptr_t *addresses;
    struct place *places;
    size_t count;
};

/* Add every site, then look them up, then ask. */
void sites_add(struct sites *sites, struct site site);
void sites_look_up(struct sites *sites);

/* NULL unless the address is in the student's code, or in the program being checked. */
const struct place *sites_place(const struct sites *sites, uintptr_t address);

/* The line that called into the site's file from another of the student's, or NULL. */
const struct place *sites_outside_caller(const struct sites *sites, struct site site);

/* Adds "queue.c:12", or "queue.c:12 (from 41)" within a helper. */
void sites_add_name(struct text *text, const struct sites *sites, struct site site);

void sites_free(struct sites *sites);

#endif
