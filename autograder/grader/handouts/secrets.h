/* Keeps copies of what is in solutions/ out of a handout. */
#ifndef LABKIT_SECRETS_H
#define LABKIT_SECRETS_H

#include "grader/base/kit.h"

struct secrets {
    struct names paths;
    struct names contents; /* Of each path, without white space. */
    size_t *lengths;       /* Of the contents. */
    struct names cleared;  /* The contents of the files that hold none. */
};

struct secrets secrets_read(const struct kit *kit);
void secrets_free(struct secrets *secrets);

/* Ends the program if the contents hold the whole of a file from solutions/, however it is spaced.
 */
void secrets_refuse(struct secrets *secrets, const char *path, const struct text *contents);

#endif
