/* Where the kit is, which labs it has, and which of its files students may see. */
#ifndef LABKIT_KIT_H
#define LABKIT_KIT_H

#include "io.h"

struct kit {
    char *root; /* Absolute. */
    struct names labs;
};

/* What a lab's Makefile says of itself. */
struct manifest {
    const struct kit *kit;
    const char *lab;
    struct names student_files;
    struct names shipped; /* Paths from the root. Together they stand alone. */
};

/* Opens the kit at `given`, or if that is NULL the one that this program belongs to. */
struct kit kit_open(const char *given);
void kit_free(struct kit *kit);

/* Ends the program if the kit has no such lab. */
void kit_need_lab(const struct kit *kit, const char *lab);

/* Ends the program if this user cannot read solutions/, as in a kit that another installed. */
void kit_need_solutions(const struct kit *kit);

struct manifest kit_manifest(const struct kit *kit, const char *lab);

/* Ends the program if the tests or hidden tests of a lab are malformed, or do not add up. */
void kit_check_tests(const struct kit *kit, const struct names *labs);

void manifest_free(struct manifest *manifest);

/* False for a lab text, a plot's script and the like. The path is one that ships. */
bool kit_affects_score(const char *path);

/* In the next four, a path is from the kit's root. */
bool kit_holds(const struct kit *kit, const char *path);

/* Adds the path of each file at or below `start`, which may be absent. */
void kit_list_tree(struct names *paths, const struct kit *kit, const char *start);

/* Adds the contents of a file, or ends the program. */
void kit_read(struct text *contents, const struct kit *kit, const char *path);

/* The same for a file that students may see. Ends the program if the path is in solutions/
 * or leads through a link. */
void kit_read_shipped(struct text *contents, const struct kit *kit, const char *path);

/* Writes a folder that stands alone. */
void kit_copy_shipped(const struct manifest *manifest, const char *folder);

#endif
