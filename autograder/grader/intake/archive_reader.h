/* Bytes in a file, and reading them as an archive. Nothing is ever unpacked under its own name, so
 * no path or link in an archive can lead anywhere. */
#ifndef LABKIT_ARCHIVE_READER_H
#define LABKIT_ARCHIVE_READER_H

#include "grader/base/io.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    ARCHIVE_HEAD_BYTES = 512
};

struct file_range {
    int file;
    off_t start;
    off_t size;
};

/* An archive being read. It must not move while it is open. */
struct archive_reader {
    struct archive *archive;
    struct file_range range;
    off_t position;
    char buffer[1 << 16];
};

/* Whether a file that starts so is an archive, whatever its name. */
bool archive_reader_recognises(const struct text *head);

/* If the archive cannot be opened, the first archive_reader_next says so. End it with
 * archive_read_free. */
void archive_reader_open(struct archive_reader *reader, struct file_range range);

/* The path with / between its parts and no empty or "." part, to free. */
char *archive_reader_tidy_path(const char *stated);

/* Why the last read failed. */
const char *archive_reader_error(struct archive *archive);

/* Gives the next entry's tidy path, to free. NULL at the end, and then `damage` has the cause if
 * that is not the archive's proper end. */
char *archive_reader_next(struct archive_reader *reader, struct archive_entry **entry,
                          struct text *damage);

/* An empty file without a name, in TMPDIR. */
int archive_reader_spool_file(void);

/* Adds `head` and then the rest of the current entry to the end of a file. The size is -1 if the
 * entry cannot be read, and over `max` if it is longer than that. */
struct file_range archive_reader_spool(int file, const struct text *head, struct archive *archive,
                                       off_t max);

#endif
