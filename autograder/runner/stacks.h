/* Says where the threads of a test were, in the student's own lines. */
#ifndef LABKIT_STACKS_H
#define LABKIT_STACKS_H

#include "support/text.h"

/* Adds a line or two for each RECORD_STACK that passes through student code. False if none does. */
bool stacks_describe(struct text *text, const char *program, char *const *stacks, size_t count);

#endif
