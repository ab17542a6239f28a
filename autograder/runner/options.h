/* What one run of the runner was asked to do: its command line, and the variables that a student
 * gives to make. */
#ifndef LABKIT_OPTIONS_H
#define LABKIT_OPTIONS_H

#include "lib/catalog.h"
#include "lib/names.h"

enum {
    NO_SEED = -1
};

struct options {
    const char *command; /* test, list, hint, debug, trace, progress or score */
    const char *lab;
    const char *build;
    const char *harness;
    const char *points;  /* The lab's points.txt, or NULL. */
    const char *result;  /* Where to write the result file, or NULL. */
    const char *checker; /* Run just this checker's tests, to show its report; or NULL. */
    const char *target;  /* The make target that a replay line names. */
    struct names files;  /* The student's. */
    struct names drawn;  /* The checkers that record a run for its picture. */
    const char *viewer;  /* The folder of the files that draw it. */
    char **test_files;   /* Ending with NULL. */
    const char *only;    /* ONLY, or NULL. */
    long seed;           /* SEED, or NO_SEED. */
    long timeout;        /* TIMEOUT, in seconds. */
    long jobs;           /* JOBS */
    bool grading;        /* LABKIT_GRADING: look for forgery, and exit 0 once there is a result. */
    bool unseen;         /* HIDDEN was given. */
    const char *seed_file; /* LABKIT_SEED_FILE, or NULL. See score.h. */
    struct names skipped;  /* LABKIT_SKIP: shipped tests to leave out. */
};

/* Ends the program, with the cause, if something given makes no sense. */
struct options options_read(int argc, char **argv);

/* Keeps the tests that this run is to try. Ends the program if there are none. */
void options_select(const struct options *options, struct catalog *catalog);

/* The path of the test's program, which exists only if it was built, for the caller to free. */
char *options_program(const struct options *options, const struct test *test);

#endif
