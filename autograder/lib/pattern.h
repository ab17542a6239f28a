/* Extended regular expressions, in which ^ and $ match at each line, and shell patterns. */
#ifndef LABKIT_PATTERN_H
#define LABKIT_PATTERN_H

#include <stdbool.h>
#include <stddef.h>

bool pattern_found(const char *expression, const char *string);

/* What that group matched, for the caller to free; or NULL if there is no match. */
char *pattern_group(const char *expression, const char *string, size_t group);

/* Whether the name matches any of the shell patterns, which have spaces between them. */
bool pattern_lists(const char *patterns, const char *name);

#endif
