/* What the compile driver leaves for the runner. A step that student code can break has a log
 * beside its output: one of these numbers on a line, then what the step printed. The output exists
 * only if it was built. */
#ifndef LABKIT_BUILD_LOG_H
#define LABKIT_BUILD_LOG_H

enum build_status {
    BUILD_NOT_TRIED = -1, /* There is no log. */
    BUILD_DONE,
    BUILD_REJECTED,  /* The compiler or the linker found an error in the code. */
    BUILD_BROKEN,    /* It failed, and nothing shows that the code is to blame. */
    BUILD_REFUSED,   /* The checker cannot test such code. Its compiler may exit with this, too. */
    BUILD_OVER_LIMIT /* It took too much time or memory. */
};

/* What is added to a name of the student's that the harness has too. */
#define RENAMED ".student"

/* Beside student.a, this lists the names that it uses and does not define, with a "!" before one
 * that is private to the harness. */
#define NEEDS_FILE "student.needs"

#endif
