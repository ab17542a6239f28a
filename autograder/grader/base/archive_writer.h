/* Makes an archive. The same files give the same bytes. */
#ifndef LABKIT_ARCHIVE_WRITER_H
#define LABKIT_ARCHIVE_WRITER_H

#include "io.h"

#include <archive.h>

enum {
    MODE_REGULAR = 0644,
    MODE_EXECUTABLE = 0755
};

struct archive_writer {
    char *name;
    struct text *bytes;
    struct archive *archive;
};

/* The name ends with .zip, .tar or .tar.gz. A failure in any of these ends the program. */
struct archive_writer archive_writer_open(const char *name);
void archive_writer_add(const struct archive_writer *writer, const char *name,
                        const struct text *contents, mode_t mode);

/* Gives the archive's bytes. */
struct text archive_writer_close(struct archive_writer *writer);

/* Whether the bytes are an archive that was made here under that name, and is unchanged. `visit` is
 * called for each file that is read on the way. */
bool archive_writer_recognise(const char *name, const struct text *bytes,
                              void (*visit)(void *context, const char *name,
                                            const struct text *contents),
                              void *context);

#endif
