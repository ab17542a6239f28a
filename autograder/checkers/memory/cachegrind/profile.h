/* Reads Cachegrind's counts. */
#ifndef LABKIT_PROFILE_H
#define LABKIT_PROFILE_H

#include "checkers/memory/misses.h"
#include "lib/places.h"

/* Holds the path of the file to which Cachegrind writes. */
#define PROFILE_VARIABLE "LABKIT_PROFILE"

struct profile_function {
    char *name;
    struct cache_counts counts;
};

struct profile_line {
    struct place place;
    struct cache_counts counts;
};

/* Starts as {0}. */
struct profile {
    struct profile_function
        *functions; /* The student's, and those that stand in for the C library's. */
    size_t function_count;
    struct profile_line *lines; /* Of the student's files. */
    size_t line_count;
    struct cache_counts library; /* All that has no source in the kit or the lab. */
};

/* Adds the counts in Cachegrind's output, times `sign`. False if it is not whole. Changes the text.
 */
bool profile_add(struct profile *profile, char *output, long sign);

void profile_add_counts(struct cache_counts *sum, const struct cache_counts *more, long sign);

void profile_free(struct profile *profile);

#endif
