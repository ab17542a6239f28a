/* Folders and whole files. A function here that returns nothing ends the program on failure, with
 * the path and the cause. */
#ifndef LABKIT_FILES_H
#define LABKIT_FILES_H

#include "names.h"

#include <fts.h>
#include <stdio.h>

#define DRAFT_ENDING ".labkit-draft"

/* Adds the names in a folder, in byte order, but for those that start with a dot. On failure errno
 * says why. */
bool files_list(struct names *names, const char *folder);

bool files_are_same(const char *one, const char *other);
bool files_is_folder(const char *path);

/* Whether path is folder or lies below it. Both are absolute, and free of links. */
bool files_is_within(const char *path, const char *folder);

/* The absolute path without links, for the caller to free. `what` names it in the error. */
char *files_resolve(const char *path, const char *what);

/* Makes a folder and any missing above it. */
void files_make_folder(const char *path);

/* Writes a file by rename, so that it is whole or absent. Makes its folder. */
void files_write(const char *path, const struct text *contents);

/* The same for a long file: write to the stream, then finish it. */
FILE *files_start(const char *path);
void files_finish(FILE *file, const char *path);

void files_copy(const char *from, const char *to);

/* Removes a file or a tree, following no link. It may be absent. */
void files_remove(const char *path);

/* Where files_start writes until files_finish, for the caller to free. */
char *files_draft_for(const char *path);

/* A walk that follows no link. */
FTS *files_open_tree(const char *path);

#endif
