/* A checker that links clocks.c has the C library's clocks and sleeps replaced, and defines these.
 * Real time would mean nothing while threads or ranks take turns, and would make runs differ.
 * `caller` is the return address of the checked code's call, and `frame` is where its stack ends.
 */
#ifndef LABKIT_CLOCKS_H
#define LABKIT_CLOCKS_H

#include <stdint.h>
#include <time.h>

enum {
    BILLION = 1000000000
};

/* What the clocks show at the start, in seconds. */
extern const int64_t virtual_time_start;

/* The nanoseconds since then. */
int64_t virtual_time_read(const void *caller, const void *frame);

void virtual_time_sleep(const char *call, struct timespec length, const void *caller,
                        const void *frame);

#endif
