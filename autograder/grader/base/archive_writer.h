/* Makes an archive. The same files give the same bytes. */
#ifndef LABKIT_ARCHIVE_WRITER_H
#define LABKIT_ARCHIVE_WRITER_H

#include "io.h"

#include <archive.h>

enum {
    PARCEL_PLAIN = 0644,
    PARCEL_PROGRAM = 0755
};

struct parcel {
    char *name;
    struct text *bytes;
    struct archive *archive;
};

/* The name ends with .zip, .tar or .tar.gz. A failure in any of these ends the program. */
struct parcel parcel_open(const char *name);
void parcel_add(const struct parcel *parcel, const char *name, const struct text *contents,
                mode_t mode);

/* Gives the archive's bytes. */
struct text parcel_close(struct parcel *parcel);

/* Whether the bytes are an archive that was made here under that name, and is unchanged. `visit` is
 * called for each file that is read on the way. */
bool parcel_recognise(const char *name, const struct text *bytes,
                      void (*visit)(void *context, const char *name, const struct text *contents),
                      void *context);

#endif
