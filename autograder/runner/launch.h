/* Starts a test program in the same surroundings on every machine. */
#ifndef LABKIT_LAUNCH_H
#define LABKIT_LAUNCH_H

#include "lib/channel.h"
#include "options.h"

#include <sys/types.h>

/* What one test may use. */
enum {
    MIB = 1024 * 1024,
    MAX_OUTPUT_MIB = 16,
    MAX_MEMORY_MIB = 2048,
    MAX_THREADS = 256,
    MAX_OPEN_FILES = 1024
};

struct launched {
    pid_t process;
    bool through_launcher; /* The process is the checker's launcher, not the test itself. */
    int output;            /* Its standard output and error. Reading does not block. */
    int channel;           /* Its records. Reading does not block. */
    char token[CHANNEL_TOKEN_LENGTH + 1];
};

/* Sets the variables that every test runs with. */
void launch_fix_environment(void);

/* On failure errno says why. */
bool launch_test(const struct options *options, const struct test *test, struct launched *launched);

#endif
