/* Addresses in the checked program, and their lines. */
#ifndef LABKIT_SITES_H
#define LABKIT_SITES_H

#include "lib/places.h"

/* A call or an access. */
struct site {
    uintptr_t address;
    uintptr_t caller; /* Where its function was called, if that is checked code too; or 0. */
};

/* What is being checked. */
struct subject {
    const char *program; /* Its path, or NULL for the calling one. */
    bool is_program;     /* It is a whole program, not a student's files under a test. */
    bool names_any_line; /* Messages also name lines outside the checked code, such as a test's. */
};

/* Starts as {0}, but for the subject. Add every site, then look them up, then ask. */
struct sites {
    struct subject subject;
    uintptr_t *addresses;
    struct place *places;
    size_t count;
};

void sites_add(struct sites *sites, struct site site);
void sites_look_up(struct sites *sites);

/* NULL unless the address is in the checked code, or for the second unless messages name it. */
const struct place *sites_checked(const struct sites *sites, uintptr_t address);
const struct place *sites_named(const struct sites *sites, uintptr_t address);

/* Adds "queue.c:12", or "queue.c:12 (from 41)" within a helper. */
void sites_add_name(struct text *text, const struct sites *sites, struct site site);

void sites_free(struct sites *sites);

#endif
