/* What a machine may run short of, how to tell that it has, and the remedy. */
#ifndef LABKIT_SHORTAGES_H
#define LABKIT_SHORTAGES_H

#include <stdbool.h>

struct shortage {
    int error; /* The errno of a call that is refused for it. */
    const char *remedy;
    bool (*is_over)(void); /* Tries to get as much as a test is allowed. */
};

/* The shortage whose strerror the words quote, or NULL. */
const struct shortage *shortage_quoted_in(const char *words);

/* How many processes the kernel has killed for lack of memory since it started. */
long shortage_memory_kills(void);

#endif
