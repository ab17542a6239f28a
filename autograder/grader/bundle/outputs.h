/* Files that go into an --out folder together. The folder has a list of what labkit wrote there, so
 * that no file of anyone else's, and none that was edited since, is replaced or removed. */
#ifndef LABKIT_OUTPUTS_H
#define LABKIT_OUTPUTS_H

#include "grader/base/files.h"

enum output_access {
    OUTPUT_SHARED, /* As the umask says. */
    OUTPUT_PRIVATE /* For its owner alone. */
};

struct output {
    char *name; /* From the folder. */
    struct text contents;
    enum output_access access;
};

/* Starts as {.folder = ...}. */
struct outputs {
    const char *folder;
    struct output *items;
    size_t count;
};

/* Keeps a copy. Nothing is written yet. */
void outputs_add(struct outputs *outputs, const char *name, const struct text *contents,
                 enum output_access access);

/* Writes them all and frees them, or ends the program before it changes anything. What labkit wrote
 * earlier below the subfolder `replaced`, which may be NULL, goes if it is not among them. */
void outputs_write(struct outputs *outputs, const char *replaced);

#endif
