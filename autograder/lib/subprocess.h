/* Runs a command, with no input, and collects what it prints. */
#ifndef LABKIT_SUBPROCESS_H
#define LABKIT_SUBPROCESS_H

#include "text.h"

#include <sys/types.h>

struct subprocess {
    pid_t id;   /* -1 if it could not start, and errno says why. */
    int output; /* To read from. */
};

enum {
    ERRORS_WITH_OUTPUT = -1
};

/* `errors` is a descriptor for its standard error, or ERRORS_WITH_OUTPUT. */
struct subprocess subprocess_start(char *const *command, int errors);

/* Closes the output and returns the exit status, which is over 128 after a signal. */
int subprocess_wait(struct subprocess subprocess);

/* Both in one. `errors` may be `output` too, or NULL. A command that cannot start gives 127. */
int subprocess_run(char *const *command, struct text *output, struct text *errors);

#endif
