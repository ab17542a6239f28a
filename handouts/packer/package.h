/* A folder and its archive, written together. Neither is in place until both are whole. */
#ifndef LABKIT_PACKAGE_H
#define LABKIT_PACKAGE_H

#include "grader/bundle/parcel.h"

struct package {
    char *name;
    char *folder;
    char *folder_draft;
    struct parcel parcel;
};

/* Starts OUT/NAME/ and OUT/NAME.tar.gz. A failure in any of these ends the program. */
struct package package_open(const char *out, const char *name);
void package_add(const struct package *package, const char *path, const struct text *contents);

/* Puts both in place of any earlier ones, and prints their paths. */
void package_close(struct package *package);

#endif
