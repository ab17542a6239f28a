/* A checker that links buffers.c has the C library's functions on strings and buffers replaced, and
 * hears of what they touch. */
#ifndef LABKIT_LIBC_BUFFERS_H
#define LABKIT_LIBC_BUFFERS_H

#include <stddef.h>

enum use {
    USE_READ,
    USE_WRITE,
    USE_INPUT, /* A write of what was read from a file. */
    USE_FREE   /* Only guarded_heap.c says this. */
};

/* The checker defines this. `caller` is the return address of the call, which may be a test's. */
void checker_observe(const void *address, size_t size, enum use use, const void *caller);

#endif
