/* Looks through one student's folders and archives, and archives within those, for the files that
 * are wanted. No link is followed. */
#ifndef LABKIT_SCAN_H
#define LABKIT_SCAN_H

#include "archive_reader.h"

/* On one hand-in. A week's folder with all its build output is far within them. */
enum {
    MAX_ENTRIES = 100000,
    MAX_FOLDER_DEPTH = 32,
    MAX_ARCHIVE_DEPTH = 4,
    MAX_UNPACKED_MIB = 512,
    MAX_KEPT_FILE_MIB = 4,
    MAX_KEPT_MIB = 24,
    MAX_HEADERS_MIB = 8,
    MAX_DOCUMENTS_MIB = 32
};

/* A header or a document that there is no room for is skipped, and the hand-in is still valid. */
enum want {
    WANT_NOTHING,
    WANT_SOURCE, /* Or anything else that must be read. */
    WANT_HEADER,
    WANT_DOCUMENT,
    WANT_COUNT
};

/* A file or a folder of a hand-in: on disk, or else in a range of an open file. */
struct part {
    char *name;              /* Its path within the hand-in. "" for the student's own folder. */
    char *path;              /* Or NULL. */
    struct file_range range; /* With a size of -1 if it could not be read. */
    bool is_link; /* Or anything else in an archive that is neither a file nor a folder. */
};

struct scanned_file {
    char *path; /* An archive's contents lie under its name, as in a folder. */
    struct text contents;
    enum want want;
    bool too_large;
    bool is_used; /* For the caller. */
};

struct scan {
    bool (*skips_folder)(const void *context, const char *folder);
    enum want (*wants)(const void *context, const char *path);
    const void *context;

    struct scanned_file *found;
    size_t count;
    struct names others;    /* The first of the files that were not kept. */
    struct names opened;    /* Archives. */
    struct names skipped;   /* The names of folders. */
    struct names not_plain; /* Links and the like that have a wanted name. */
    struct text damage;     /* The first thing that could not be read. */
    struct text excess;     /* The limit that it is over. The search then stops. */

    long entries;
    long long unpacked;
    size_t kept[WANT_COUNT];
};

void scan_part(struct scan *scan, const struct part *part);
void scan_free(struct scan *scan);

#endif
