/* Finds two threads of a launch that touch the same byte, with nothing to say which is first. */
#ifndef LABKIT_CUDA_RACES_H
#define LABKIT_CUDA_RACES_H

#include "regions.h"

/* A volatile access is taken for a flag. In shared memory, a volatile store is one only if its
 * thread has passed a fence: without that it is far more likely a warp that hopes to move in step.
 */
enum access {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_VOLATILE_READ,
    ACCESS_VOLATILE_WRITE,
    ACCESS_ATOMIC, /* One that counts, such as atomicAdd. */
    ACCESS_TRY,    /* One that changes the value only if it needs changing, such as atomicMax. */
    ACCESS_SWAP    /* atomicExch. */
};

static inline bool access_is_atomic(enum access access)
{
    return access >= ACCESS_ATOMIC;
}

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
