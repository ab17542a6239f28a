/* Says where the threads of a test were, in the student's own lines. */
#ifndef LABKIT_STACKS_H
#define LABKIT_STACKS_H

#include "lib/finding.h"

/* Adds a line, and its sites, for each RECORD_STACK that passes through student code. False if none
 * does. */
bool stacks_describe(struct finding *finding, const char *program, char *const *stacks,
                     size_t count);

#endif
