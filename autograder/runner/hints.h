/* A lab's hints.md: under each heading "## TEST TEST ...", a numbered list that gives away a little
 * more with each item. */
#ifndef LABKIT_HINTS_H
#define LABKIT_HINTS_H

#include "options.h"

/* How many hints the test has. */
size_t hints_count(const struct test *test);

/* Prints the test's hints, one more than last time. */
void hints_print_next(const struct options *options, const struct test *test);

#endif
