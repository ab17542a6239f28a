/* What a course platform says in the name of each entry of its bulk download. */
#ifndef LABKIT_PLATFORMS_H
#define LABKIT_PLATFORMS_H

#include "grader/input/roster.h"

enum platform {
    PLATFORM_FOLDERS, /* A folder or an archive for each student, named with their id. */
    PLATFORM_CANVAS,
    PLATFORM_BLACKBOARD,
    PLATFORM_AUTOLAB,
    PLATFORM_MOODLE,
    PLATFORM_COUNT
};

/* Each string is "" where the platform does not say. */
struct label {
    char *owner; /* The same for all the entries of one student. */
    char *id;    /* The platform's own. */
    char *name;
    char *file;    /* What the student called it. */
    char *stamp;   /* When it was handed in, as date_read takes it. */
    char *attempt; /* "PLATFORM:" and then what sorts later for a later upload. */
    bool late;
    bool receipt;
    bool is_certain; /* A receipt has confirmed the id. */
};

const char *platform_name(enum platform platform);
enum key_kind platform_key_kind(enum platform platform);

/* False if the entry's name is not in that platform's form. The roster settles which of the numbers
 * or words in it is the id. */
bool platform_read(enum platform platform, const char *entry, bool is_folder,
                   const struct roster *roster, struct label *label);

/* Takes the name and the id from a Blackboard receipt, if it has them. */
void platform_read_receipt(const char *receipt, struct label *label);

void label_free(struct label *label);

#endif
