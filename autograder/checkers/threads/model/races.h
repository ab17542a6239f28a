/* The race detector. Two accesses race if they overlap, at least one writes, at least one is not
 * atomic, and the vector clocks do not order them. */
#ifndef LABKIT_RACES_H
#define LABKIT_RACES_H

#include "model.h"

enum access {
    ACCESS_READ = 0,
    ACCESS_WRITE = 1,
    ACCESS_ATOMIC = 2,
    ACCESS_FREE = 4,
    ACCESS_TEST = 8
};

void races_prepare(void);

/* Checks and remembers an access by the running thread. `access` is a sum of the above. */
void races_check(const void *address, size_t size, unsigned access, struct site site);

/* races_check and all else that a plain access by the program needs. */
void races_plain_access(const void *address, size_t size, unsigned access,
                        const void *return_address);

/* Whether the program has written this byte in this schedule. */
bool races_was_written(const void *address);

/* What the releases on one atomic variable have published. */
struct published {
    struct clock clock;
    uint32_t heads[MAX_THREADS / 32]; /* The threads whose releases those were. */
};
struct published *races_published(const void *address);

#endif
