/* The folder in TMPDIR in which code is built and run. */
#ifndef LABKIT_SCRATCH_H
#define LABKIT_SCRATCH_H

#include "grader/base/io.h"

/* Makes one, for the caller to remove, and removes any that a killed grader of this user's
 * left behind. Others can pass through it only if we are root. */
char *scratch_make(void);

/* Only the removing of those left behind. */
void scratch_remove_stale(void);

/* Gives a tree to another user, following no link. Others may then read it, or may not. */
void scratch_set_owner(const char *path, uid_t user, gid_t group, bool shared);

/* The bytes that a tree takes, with a page at least for each entry. Counting stops once it is past
 * `max`, and a tree too deep to count is past it. */
long long scratch_disk_usage(const char *path, long long max);

#endif
