/* Writing where people keep files too. No file of anyone else's, and none that was edited since
 * labkit wrote it, is replaced or removed. */
#ifndef LABKIT_OUTPUTS_H
#define LABKIT_OUTPUTS_H

#include "archive_writer.h"

enum output_access {
    OUTPUT_SHARED, /* As the umask says. */
    OUTPUT_PRIVATE /* For its owner alone. */
};

struct output {
    char *name; /* From the folder. */
    struct text contents;
    enum output_access access;
};

/* Files that go into a folder together. It has a list of what labkit wrote there, with digests. */
struct outputs {
    const char *folder;
    const char *list_name;
    const char *option; /* The one that named the folder. */
    bool is_private;    /* The folder is closed to other accounts. */
    struct output *items;
    size_t count;
};

/* For the --out of handouts and packages. */
struct outputs outputs_start(const char *out);

/* Keeps a copy. Nothing is written yet. */
void outputs_add(struct outputs *outputs, const char *name, const struct text *contents,
                 enum output_access access);

/* Closes the archive, and adds it under its name. */
void outputs_add_archive(struct outputs *outputs, struct archive_writer *writer,
                         enum output_access access);

/* Writes them all and frees them, or ends the program before it changes anything. An earlier file
 * whose name starts with `replaced`, which may be NULL, goes if it is not among them. */
void outputs_write(struct outputs *outputs, const char *replaced);

/* Writes one private file, anywhere. Its digest is listed in exports.json in the folder `out`. */
void outputs_write_export(const char *out, const char *to, const struct text *contents);

/* For a file in --out that is known by its contents, and so is in no list. Ends the program if
 * something is at the path that is_ours, which may be NULL, does not accept. */
void outputs_check_replaceable(const char *path, bool (*is_ours)(const char *contents));

#endif
