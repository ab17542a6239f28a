/* Code that the checker does not model fails only if it is reached. */
#ifndef LABKIT_CUDA_DEFERRED_H
#define LABKIT_CUDA_DEFERRED_H

#include "tokens.h"

/* What the code uses, and what to do instead. Neither has a quote or a backslash. */
struct cause {
    const char *what;
    const char *instead;
};

/* Has deferred_rewrite take out the code that uses the name on that line. The strings must last.
 * False if that was known already. */
bool deferred_add(const char *name, long line, struct cause cause);

/* Why the declaration of that name was taken out, or NULL if none was. */
const struct cause *deferred_dropped(const char *name);

/* Takes out that code, and what the checker never runs in a kernel, such as inline PTX. A statement
 * becomes a call that refuses it. A declaration outside a function is dropped, so that g++ names
 * its uses next. If anything has changed, *tokens is read again. */
void deferred_rewrite(struct tokens *tokens);

#endif
