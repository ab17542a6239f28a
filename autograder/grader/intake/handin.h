/* The files that have been taken from one hand-in. */
#ifndef LABKIT_HANDIN_H
#define LABKIT_HANDIN_H

#include "paths.h"
#include "scan.h"

#define ORIGINALS "original/"
#define PLOTS "plots/"
#define DOCUMENTS "documents/"

enum {
    MAX_SOURCE_BYTES = 1 << 20
};

enum file_kind {
    FILE_SOURCE,
    FILE_HEADER, /* The student's own, or any other file that a source includes. */
    FILE_ANSWERS,
    FILE_DOCUMENT,
    FILE_PLOT,
    FILE_ORIGINAL
};

struct handin_file {
    char *name; /* Its path in the folder that is kept. */
    enum file_kind kind;
    struct text contents;
};

struct handin {
    struct handin_file *files;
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
enum file_kind handin_file_kind(const struct names *student_files, const char *name);

/* NULL if there is none. Valid until the next is added. */
const struct handin_file *handin_find(const struct handin *handin, const char *name);

/* Takes over the contents. */
void handin_add(struct handin *handin, const char *name, enum file_kind kind,
                struct text *contents);

/* Adds it as plain UTF-8 under that name, with a note of each repair. */
void handin_add_text(struct handin *handin, struct scanned_file *found, const char *name,
                     enum file_kind kind);

/* Whether the contents, once repaired, are those of the kit's file at that path. */
bool handin_is_as_shipped(const struct kit *kit, const char *path, const struct text *contents);

/* Whether no file has that name, nor one that would have to be a folder for it or in it. */
bool handin_has_room(const struct handin *handin, const char *name);

/* Chooses among the candidates for one file, a call for each. `problem` gets any reason that there
 * is no choice. */
void handin_choose(struct scanned_file **chosen, struct scanned_file *candidate,
                   struct text *problem);

void handin_free(struct handin *handin);

#endif
