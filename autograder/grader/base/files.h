/* Files that hold grades, or that strangers wrote. Failures are handled as in lib/files.h. */
#ifndef LABKIT_GRADER_FILES_H
#define LABKIT_GRADER_FILES_H

#include "lib/files.h"

#include <sys/types.h>

/* Reads a plain file of at most `most` bytes, never through a link. On failure errno says why. */
bool files_read_plain(struct text *text, const char *path, off_t most);

/* Makes a folder if need be, and closes it to other accounts. Its group keeps access that was given
 * on purpose. A folder that is meant for all, as /tmp is, ends the program. */
void files_make_private_folder(const char *path);

/* files_write for a file that is private from its first byte. */
void files_write_private(const char *path, const struct text *contents);

/* Ends the program if something is at the path, but not a plain file whose contents is_ours
 * accepts. `option` is the one that led there. */
void files_insist_ours(const char *path, bool (*is_ours)(const char *contents), const char *option);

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
