/* Bytes in a file, and reading them as an archive. Nothing is ever unpacked under its own name, so
 * no path or link in an archive can lead anywhere. */
#ifndef LABKIT_BLOB_H
#define LABKIT_BLOB_H

#include "grader/base/io.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    BLOB_HEAD_BYTES = 512
};

struct blob {
    int file;
    off_t start;
    off_t size;
};

/* An archive being read. It must not move while it is open. */
struct unpacker {
    struct archive *archive;
    struct blob blob;
    off_t position;
    char buffer[1 << 16];
};

/* Whether a file that starts so is an archive, whatever its name. */
bool blob_is_archive(const struct text *head);

/* If the archive cannot be opened, the first blob_next says so. End it with archive_read_free. */
void blob_open(struct unpacker *unpacker, struct blob blob);

/* The path with / between its parts and no empty or "." part, to free. */
char *blob_tidy_path(const char *stated);

/* Why the last read failed. */
const char *blob_damage(struct archive *archive);

/* Gives the next entry's tidy path, to free. NULL at the end, and then `damage` has the cause if
 * that is not the archive's proper end. */
char *blob_next(struct unpacker *unpacker, struct archive_entry **entry, struct text *damage);

/* An empty file without a name, in TMPDIR. */
int blob_new_file(void);

/* Adds `head` and then the rest of the current entry to the end of a file. The size is -1 if the
 * entry cannot be read, and over `most` if it is longer than that. */
struct blob blob_spool(int file, const struct text *head, struct archive *archive, off_t most);

#endif
