/* Which files are the student's. The lab's Makefile says so in FROM, LABKIT_FILES and
 * LABKIT_SUPPLIED. */
#ifndef LABKIT_SOURCES_H
#define LABKIT_SOURCES_H

#include "lib/names.h"

struct sources {
    char *folder;          /* That holds them. */
    struct names files;    /* Those that the lab names. They may be missing. */
    struct names supplied; /* The names that the kit has, in the lab or in common/. */

    /* What the student has added, in byte order: each header, and any other file that a source
     * includes, unless it has a supplied name. */
    struct names own;
};

/* In a lab's folder. Ends the program if FROM is not a folder. */
struct sources sources_find(void);
void sources_free(struct sources *sources);

#endif
