/* Task reductions. gcc lists the variables in an array of words, and asks the library for a zeroed
 * block of private copies for each thread. Its own code starts the copies and combines them. */
#ifndef LABKIT_REDUCTIONS_H
#define LABKIT_REDUCTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* gcc's array. */
struct reductions {
    uintptr_t count;
    uintptr_t block_size;
    uintptr_t blocks; /* Their alignment at first, and then their address. */
    uintptr_t unused[3];
    uintptr_t blocks_end;
    struct {
        uintptr_t original;
        uintptr_t offset; /* Of its copy in a block. */
        uintptr_t unused;
    } variables[];
};

void reductions_allocate(struct reductions *reductions, int threads);

/* If *address is one of the variables, or any thread's copy of it, this points it at that thread's
 * copy, sets *original unless that is NULL, and returns true. */
bool reductions_find_copy(const struct reductions *reductions, int thread, void **address,
                          void **original);

#endif
