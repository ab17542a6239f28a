/* Cachegrind's counts for the latest piece of work. */
#ifndef LABKIT_PROFILE_H
#define LABKIT_PROFILE_H

#include "checkers/memory/misses.h"

#include <stdbool.h>

/* Holds the path of the file to which Cachegrind writes. */
#define PROFILE_VARIABLE "LABKIT_PROFILE"

void profile_clear(void);

/* Adds the counts in Cachegrind's output, times `sign`. False if it is cut off. Changes the text.
 */
bool profile_add(char *output, long sign);

/* False if the profile has no function of the student's. */
bool profile_total(struct cache_counts *total);

#endif
