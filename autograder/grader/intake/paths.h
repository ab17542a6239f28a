/* What the path of a file in a hand-in says about it. */
#ifndef LABKIT_PATHS_H
#define LABKIT_PATHS_H

#include "grader/base/kit.h"

#define ANSWERS "answers.md"

/* Whether the file lies right in a folder of that name. */
bool path_is_in(const char *path, const char *folder);

/* Whether any folder above the file has that name. */
bool path_is_below(const char *path, const char *folder);

/* Whether the file is that one, but for letter case, repeat marks and an editor's .txt. */
bool path_resembles(const char *path, const char *wanted);

/* `endings` has spaces round each. Letter case is overlooked. */
bool path_ends_in(const char *path, const char *endings);

/* Whether a file that ships with the lab, in any folder, has this one's name. A student may well
 * reuse the name of one of the autograder's own, so for those the folder's name must match too. */
bool path_has_shipped_name(const struct manifest *manifest, const char *path);

/* Whether one path is the other, or would have to be a folder for it. */
bool path_clashes(const char *left, const char *right);

#endif
