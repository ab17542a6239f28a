/* What one run of the runner was asked to do: its command line, and the variables that a student
 * gives to make. */
#ifndef LABKIT_SETUP_H
#define LABKIT_SETUP_H

#include <stdbool.h>
#include <stddef.h>

enum {
    NO_SEED = -1
};

struct setup {
    const char *command; /* test, list, hint or debug */
    const char *lab;
    const char *build;
    const char *harness;
    const char *result;  /* Where to write the result file, or NULL. */
    const char *checker; /* Run just this checker's tests, to show its report; or NULL. */
    const char *target;  /* The make target that a replay line names. */
    char **files;        /* The student's files, ending with NULL. */
    char **test_files;   /* Ending with NULL. */
    const char *only;    /* ONLY, or NULL. */
    long seed;           /* SEED, or NO_SEED. */
    long timeout;        /* TIMEOUT, in seconds. */
    long jobs;           /* JOBS */
    bool grading;        /* LABKIT_GRADING: look for forgery, and exit 0 once there is a result. */
    char **skipped;      /* LABKIT_SKIP: shipped tests to leave out, ending with NULL. */
};

/* Ends the program, with the cause, if something given makes no sense. */
struct setup setup_read(int argc, char **argv);

#endif
