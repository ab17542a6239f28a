/* `make debug`: gdb on one test. */
#ifndef LABKIT_DEBUG_H
#define LABKIT_DEBUG_H

#include "outcome.h"

/* If the test failed, gdb runs it up to the fault. Otherwise gdb waits for `run`. */
_Noreturn void debug_start(const struct options *options, const struct test *test,
                           const struct outcome *outcome);

#endif
