/* The folder in TMPDIR in which code is built and run. */
#ifndef LABKIT_SCRATCH_H
#define LABKIT_SCRATCH_H

/* Makes one, which lasts until scratch_remove, and removes any that a killed grader of this user's
 * left behind. Others can pass through it only if we are root. */
char *scratch_make(void);

/* Only the removing of those left behind. */
void scratch_remove_stale(void);

/* Frees the path too. */
void scratch_remove(char *scratch);

#endif
