/* The race detector. Two accesses race if they overlap, at least one writes, at least one is not
 * atomic, and the vector clocks do not order them. */
#ifndef LABKIT_RACES_H
#define LABKIT_RACES_H

#include "checkers/threads/model/stores.h"

enum access {
    ACCESS_READ = 0,
    ACCESS_WRITE = 1,
    ACCESS_ATOMIC = 2,
    ACCESS_FREE = 4,
    ACCESS_TEST = 8
};

static inline const char *access_verb(unsigned access)
{
    static const char *const verbs[] = {"reads", "writes", "reads atomically", "writes atomically"};
    if (access & ACCESS_TEST)
        return access & ACCESS_WRITE ? "writes the guarded data" : "reads the guarded data";
    return access & ACCESS_FREE ? "frees it" : verbs[access & (ACCESS_WRITE | ACCESS_ATOMIC)];
}

void races_prepare(void);

/* Checks and remembers an access by the running thread. `access` is a sum of the above. */
void races_check(const void *address, size_t size, unsigned access, struct site site);

/* Whether the program has written this byte in this schedule. */
bool races_was_written(const void *address);

/* The last store to the atomic variable at that address. */
struct store *races_last_store(const void *address);

#endif
