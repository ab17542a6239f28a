/* A lab's tests, read from the text of its test files, so that listing them needs no student code
 * and no checker's tools. */
#ifndef LABKIT_CATALOG_H
#define LABKIT_CATALOG_H

#include "setup.h"

#include <stdbool.h>

enum {
    FULL_MARKS = 100
};

struct test {
    char *name;
    char *description;
    char *checker;
    char *program; /* Its path, which exists only if the program was built. */
    long task;
    long points;
    bool scenario; /* Left out of a plain `make test`. */
    bool is_decoy; /* See forgery.h. */
    bool hidden;   /* From solution/hidden/. */
    bool extra;    /* It must pass, but the hidden tests have all the points of this run. */
};

/* It lasts as long as the runner does. */
struct catalog {
    struct test *tests;
    size_t count;
};

/* Every test, by task, then file, then line. A hidden test, whose file must come first, replaces
 * the shipped test of its name. Ends the program if a test file is malformed or the points do not
 * add up. */
struct catalog catalog_read(const struct setup *setup);

/* Keeps the tests that this run is to try. Ends the program if there are none. */
void catalog_select(struct catalog *catalog, const struct setup *setup);

#endif
