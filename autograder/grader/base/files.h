/* Folders and whole files. A function here that returns nothing ends the program on failure, with
 * the path and the cause. */
#ifndef LABKIT_FILES_H
#define LABKIT_FILES_H

#include "runner/support/text.h"

#include <stdio.h>
#include <sys/types.h>

/* A list that owns its strings. It starts as {0}, and once added to ends with NULL, as argv does.
 */
struct names {
    char **items;
    size_t count;
};

void names_add(struct names *names, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool names_hold(const struct names *names, const char *name);
/* Adds them, with the separator between. */
void names_join(struct text *text, const struct names *names, const char *separator);
void names_free(struct names *names);

/* Adds the names in a folder, in byte order, but for those that start with a dot. On failure errno
 * says why. */
bool files_list(struct names *names, const char *folder);

bool files_is_folder(const char *path);

/* Whether path is folder or lies below it. Both are absolute, and free of links. */
bool files_is_within(const char *path, const char *folder);

/* The absolute path without links, for the caller to free. `what` names it in the error. */
char *files_resolve(const char *path, const char *what);

/* Reads a plain file of at most `most` bytes, never through a link. On failure errno says why. */
bool files_read_plain(struct text *text, const char *path, off_t most);

/* Makes a folder and any missing above it. */
void files_make_folder(const char *path);

/* Makes a folder if need be, and closes it to other accounts. Its group keeps access that was given
 * on purpose. A folder that is meant for all, as /tmp is, ends the program. */
void files_make_private_folder(const char *path);

/* files_write for a file that is private from its first byte. */
void files_write_private(const char *path, const struct text *contents);

/* Writes a file by rename, so that it is whole or absent. Makes its folder. */
void files_write(const char *path, const struct text *contents);

/* The same for a long file: write to the stream, then finish it. */
FILE *files_start(const char *path);
void files_finish(FILE *file, const char *path);

/* Ends the program if something is at the path, but not a plain file whose contents is_ours
 * accepts. `option` is the one that led there. */
void files_insist_ours(const char *path, bool (*is_ours)(const char *contents), const char *option);

void files_copy(const char *from, const char *to);

/* Removes a file or a tree, following no link. It may be absent. */
void files_remove(const char *path);

/* Gives a tree to another user, following no link. Others may then read it, or may not. */
void files_give(const char *path, uid_t user, gid_t group, bool shared);

/* The bytes that a tree takes, with a page at least for each entry. Counting stops once it is past
 * `most`, and a tree too deep to count is past it. */
long long files_measure(const char *path, long long most);

/* Removes the drafts of writers that were killed. None may be at work in the folder, except below
 * its entry `spared`. */
void files_remove_drafts(const char *folder, const char *spared);

/* A student's id as one file name that is neither hidden nor too long, for the caller to free. */
char *files_name_for(const char *id);

#endif
