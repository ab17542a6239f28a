/* What the compile driver needs to know of a checker. Each checker keeps its tables in its folder
 * compile/, whose files are linked into the driver.
 *
 * With or without a table, a function that the checker defines as wrapped_NAME takes the place of
 * NAME in the student's code. */
#ifndef LABKIT_COMPILE_TABLE_H
#define LABKIT_COMPILE_TABLE_H

#include "lib/build_log.h"
#include "lib/symbols.h"

/* A call that would escape the checker. The first row that lists a name decides. */
struct refusal {
    const char *names;  /* Shell patterns, with spaces between. NULL ends the rows. */
    const char *reason; /* With %s for the name. NULL allows the call. */
    const char *advice;
};

/* A file that has just compiled. */
struct compiled {
    char *const *command; /* It ends with "-o" and the object. */
    const char *object;
    const struct symbols *symbols;
};

struct compile_table {
    const char *name;
    const struct compile_table *base; /* Its rows and `inspect` apply after these; or NULL. */

    /* Patterns for the checker's own names that student code may use, besides _* and wrapped_*. */
    const char *offers;
    const struct refusal *refusals;
    const char *because; /* What follows each reason. */

    /* A test's own code is trusted, so only these two subject it to the checker. */
    bool wraps_tests;
    bool refuses_tests;

    /* Where the checker's macros would clutter a warning or an error, its words are taken from a
     * second run of the compiler with this flag. */
    const char *plain_flag;

    /* A student's file whose errors match this regular expression is compiled again, without the
     * flags that match those shell patterns. */
    const char *retried_errors;
    const char *optional_flags;

    /* Any further look at the student's code. It may add to what the compiler said. */
    enum build_status (*inspect)(const struct compiled *compiled, struct text *said);
};

/* The linker gathers these pointers into one array. */
#define REGISTER_COMPILE_TABLE(table)                                                              \
    static const struct compile_table *const registered_##table                                    \
        __attribute__((used, section("compile_tables"))) = &(table)

#endif
