/* The names that must not join a lab's code to the checker, or a student's to the C library. */
#ifndef LABKIT_RESERVED_H
#define LABKIT_RESERVED_H

#include "checkers/core/compile_table.h"

struct checker {
    const struct compile_table *table;
    struct symbols symbols; /* Of all that is linked with the code. */
};

/* The checker defines it, and does not offer it to student code. */
bool is_private(const struct checker *checker, const char *name);

/* Whether the checker defines wrapped_NAME. */
bool is_wrapped(const struct checker *checker, const char *name);

/* Whether a header of the lab declares a function of that name. */
bool lab_asks_for(const char *name);

/* The checker or a test takes it from a library, or the checker stands in for it. So a student's
 * function of that name is not the one meant, unless the lab asks for one. */
bool is_librarys(const struct checker *checker, const struct symbols *tests, const char *name);

/* Adds objcopy's option that gives the name RENAMED. */
void add_rename(struct names *command, const char *name);

#endif
