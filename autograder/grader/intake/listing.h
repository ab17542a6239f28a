/* The entries of SUBMISSIONS, whether that is a folder or an archive. */
#ifndef LABKIT_LISTING_H
#define LABKIT_LISTING_H

#include "scan.h"

/* From a folder, one for each thing in it. From an archive, one for each entry at any depth. */
struct listed {
    char *top;        /* Its name at the top level, made printable. */
    struct part part; /* Whose name is the path below that, or "". */
    bool is_folder;   /* Whether `top` is one. */
};

struct listing {
    struct listed *items;
    size_t count;
    int spool; /* Holds an archive's files, or is -1. */
};

/* Leaves out hidden names, file managers' own files and the folder `out`. Ends the program if it
 * cannot be read, or holds no hand-in. */
struct listing listing_read(const char *submissions, const char *out);
void listing_free(struct listing *listing);

#endif
