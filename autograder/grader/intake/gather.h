/* Looks through one student's folders and archives, and archives within those, for the files that
 * are wanted. No link is followed. */
#ifndef LABKIT_GATHER_H
#define LABKIT_GATHER_H

#include "blob.h"

/* On one hand-in. A week's folder with all its build output is far within them. */
enum {
    MAX_ENTRIES = 100000,
    DEEPEST_FOLDER = 32,
    DEEPEST_ARCHIVE = 4,
    MAX_UNPACKED_MIB = 512,
    LARGEST_KEPT_MIB = 4,
    MAX_KEPT_MIB = 24,
    MAX_HEADERS_MIB = 8,
    MAX_DOCUMENTS_MIB = 32
};

/* A header or a document that there is no room for is passed by, and the hand-in is still sound. */
enum want {
    WANT_NOTHING,
    WANT_SOURCE, /* Or anything else that must be read. */
    WANT_HEADER,
    WANT_DOCUMENT,
    WANT_COUNT
};

/* A file or a folder of a hand-in: on disk, or else in a blob. */
struct part {
    char *name;       /* Its path within the hand-in. "" for the student's own folder. */
    char *path;       /* Or NULL. */
    struct blob blob; /* With a size of -1 if it could not be read. */
    bool is_link;     /* Or anything else in an archive that is neither a file nor a folder. */
};

struct found {
    char *path; /* An archive's contents lie under its name, as in a folder. */
    struct text contents;
    enum want want;
    bool too_large;
    bool is_used; /* For the caller. */
};

struct gathering {
    bool (*passes_over)(const void *context, const char *folder);
    enum want (*wants)(const void *context, const char *path);
    const void *context;

    struct found *found;
    size_t count;
    struct names others;      /* The first of the files that were not kept. */
    struct names opened;      /* Archives. */
    struct names passed_over; /* The names of folders. */
    struct names not_plain;   /* Links and the like that have a wanted name. */
    struct text damage;       /* The first thing that could not be read. */
    struct text excess;       /* The limit that it is over. The search then stops. */

    long entries;
    long long unpacked;
    size_t kept[WANT_COUNT];
};

void gather_part(struct gathering *gathering, const struct part *part);
void gather_free(struct gathering *gathering);

#endif
