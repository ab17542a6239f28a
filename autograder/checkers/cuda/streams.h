/* What a test under the cuda checker can ask about copies and launches, and how they overlap. */
#ifndef LABKIT_STREAMS_H
#define LABKIT_STREAMS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The modelled GPU copies one way, copies the other way and runs a kernel all at once, but does
 * only one of each at a time. Memsets and copies within the device count as kernels. */
enum engine {
    ENGINE_UP,
    ENGINE_KERNELS,
    ENGINE_DOWN,
    ENGINE_COUNT
};

/* The unit of time is that of copying one byte of pinned memory. Pageable memory takes twice as
 * long, and holds up the host. */
struct stream_costs {
    double call;        /* For each copy or launch. */
    double kernel_byte; /* For each byte of global memory that a kernel asks for. */
};

struct stream_counts {
    double elapsed;            /* Until the last operation ends. */
    double busy[ENGINE_COUNT]; /* Their sum is the time without overlap. */
    long operations[ENGINE_COUNT];
    size_t bytes[ENGINE_COUNT];
    size_t most_device_bytes; /* Held at once, over what was held at the reset. */
    long host_accesses; /* By kernels, to pinned or managed memory, which takes no time here. */
};

/* Waits for the device, and starts these counts again from zero. */
void streams_reset(struct stream_costs given);
struct stream_counts streams_counts(void);

/* Each of these is for a %s in a CHECK's message, and is valid until its next call. */

/* The engines' time as three bars, marked with the streams that use them. */
const char *streams_picture(void);

/* An operation that the host has not waited for, as "the copy to the host at file.cu:12", or NULL.
 */
const char *streams_unfinished(void);

/* The first copy since the reset that used pageable memory, likewise, or NULL. */
const char *streams_pageable(void);

/* A stream or an event that has not been destroyed, as "the stream from file.cu:12", or NULL. */
const char *streams_leak(void);

#ifdef __cplusplus
}
#endif

#endif
