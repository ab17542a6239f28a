/* Writes an archive. The same files give the same bytes, and it is in place only when whole. */
#ifndef LABKIT_PARCEL_H
#define LABKIT_PARCEL_H

#include "runner/support/text.h"

#include <archive.h>

enum {
    PARCEL_PLAIN = 0644,
    PARCEL_PROGRAM = 0755
};

struct parcel {
    char *path;
    struct text *bytes;
    struct archive *archive;
};

/* The path ends with .zip, .tar or .tar.gz. A failure in any of these ends the program. */
struct parcel parcel_open(const char *path);
void parcel_add(const struct parcel *parcel, const char *name, const struct text *contents,
                mode_t mode);
void parcel_close(struct parcel *parcel);

#endif
