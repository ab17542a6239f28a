/* The files that have been taken from one hand-in. */
#ifndef LABKIT_TAKEN_H
#define LABKIT_TAKEN_H

#include "gather.h"
#include "paths.h"

#define ORIGINALS "original/"
#define PLOTS "plots/"
#define DOCUMENTS "documents/"

enum {
    LARGEST_SOURCE = 1 << 20
};

enum file_kind {
    FILE_SOURCE,
    FILE_HEADER, /* The student's own, or any other file that a source includes. */
    FILE_ANSWERS,
    FILE_DOCUMENT,
    FILE_PLOT,
    FILE_ORIGINAL
};

struct taken {
    char *name; /* Its path in the folder that is kept. */
    enum file_kind kind;
    struct text contents;
};

struct intake {
    struct taken *taken;
    size_t count;
    struct names sources; /* For each source and header, its path within the hand-in. */
    struct names roots;  /* The folders that the sources were in, each "" or ending with a slash. */
    struct names notes;  /* Repairs, and what else the TA should know. */
    struct text problem; /* Why there is nothing to grade. Empty if there is something. */
    bool lacks_sources;  /* The problem is only that none of the lab's sources is there. */
    bool names_lab;      /* It has a folder named for this lab. */
    bool has_other_code; /* It has another lab's folder, or sources by other names. */
};

/* The kind of a file in a kept folder. */
enum file_kind taken_kind(const struct names *student_files, const char *name);

/* NULL if there is none. Valid until the next is added. */
const struct taken *taken_find(const struct intake *intake, const char *name);

/* Takes over the contents. */
void taken_add(struct intake *intake, const char *name, enum file_kind kind, struct text *contents);

/* Adds it as plain UTF-8 under that name, with a note of each repair. */
void taken_add_text(struct intake *intake, struct found *found, const char *name,
                    enum file_kind kind);

/* Whether the contents, once repaired, are those of the kit's file at that path. */
bool taken_is_as_shipped(const struct kit *kit, const char *path, const struct text *contents);

/* Whether no file has that name, nor one that would have to be a folder for it or in it. */
bool taken_has_room(const struct intake *intake, const char *name);

/* Chooses among the candidates for one file, a call for each. `problem` gets any reason that there
 * is no choice. */
void taken_choose(struct found **chosen, struct found *candidate, struct text *problem);

void intake_free(struct intake *intake);

#endif
