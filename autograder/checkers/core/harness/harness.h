/* What a checker sees of the harness, the part of the runner that is linked into a test program. */
#ifndef LABKIT_HARNESS_H
#define LABKIT_HARNESS_H

#include "lib/finding.h"

/* Each checker defines this. It runs the test, and returns only if the test passed. */
void checker_run(void (*body)(void));

/* A checker that runs a test many times in one process points these at its own functions. */
struct harness_hooks {
    void (*trying)(const char *text);
    void (*failed)(const char *text, uint64_t check); /* `check` tells CHECKs apart. No return. */
    uint64_t (*seed)(void);
    void (*passed)(void); /* The test has passed before its end. No return. May be NULL. */
    void (*ending)(void); /* The process crashes, hangs, exits or fails a CHECK. May be NULL. */
};
extern struct harness_hooks harness_hooks;

/* Whether the command line gave a seed, and which. */
bool harness_given_seed(uint64_t *seed);

/* Whether the program was started by hand or by gdb, with no runner to report to. */
bool harness_is_alone(void);

/* If set, gdb gives this name to the thread that has failed. See core/debug/frames.gdb. */
extern const char *harness_running;

/* Reports a failure and ends the process. */
_Noreturn void harness_fail(const struct finding *finding);

/* Calls the hook of that name. */
void harness_note_ending(void);

/* Lets the runner learn where a thread was when it crashed or hung. */
void harness_watch_signals(void);

/* Has those reports say "child", not "main thread", of any process forked from now on. */
void harness_name_children(void);

#endif
