/* Finds two threads of a launch that touch the same byte, with nothing to say which is first. */
#ifndef LABKIT_CUDA_RACES_H
#define LABKIT_CUDA_RACES_H

#include "regions.h"

/* A volatile access to global memory is taken for a flag between blocks. In shared memory, volatile
 * excuses nothing. */
enum access {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_VOLATILE_READ,
    ACCESS_VOLATILE_WRITE,
    ACCESS_ATOMIC
};

static inline bool access_is_store(enum access access)
{
    return access == ACCESS_WRITE || access == ACCESS_VOLATILE_WRITE;
}

/* For the running lane, before the access is made. */
void races_access(struct region *region, uintptr_t address, size_t size, enum access access,
                  code_t code);

/* For the running lane, before it stops. `waits` is false if it only pauses. */
void races_settle(bool waits);

void races_forget(struct region *region);

#endif
