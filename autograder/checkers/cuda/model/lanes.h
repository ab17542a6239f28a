/* A lane runs ahead by itself until it must wait for another, and leaves a trace of what it did.
 * warp.c then goes through 32 traces together, as the hardware would have run them. */
#ifndef LABKIT_CUDA_LANES_H
#define LABKIT_CUDA_LANES_H

#include "gpu.h"

enum event_kind {
    EVENT_PAUSE, /* The trace is full. It sorts before the step that it stands for. */
    EVENT_STEP,  /* The start of a run of straight-line code. */
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_SHARED_LOAD,
    EVENT_SHARED_STORE,
    EVENT_ATOMIC,
    EVENT_POLL, /* The lane keeps reading one place, so others must have a turn. */
    EVENT_MEETING,
    EVENT_BARRIER,
    EVENT_FINISH
};

/* The lowest key comes first: the deepest call, then the earliest code. Unoptimised code lies in
 * the order of its source, so lanes that parted at a branch meet again after it. */
struct event {
    uint64_t key; /* 8 bits of depth, inverted, 32 of code, 4 of kind and 20 of size. */
    uintptr_t address;
};

static inline code_t key_code(uint64_t key)
{
    return (code_t)(key >> 24);
}

static inline enum event_kind key_kind(uint64_t key)
{
    return (enum event_kind)(key >> 20 & 0xf);
}

static inline size_t key_size(uint64_t key)
{
    return key & 0xfffff;
}

/* Runs the lane until it stops. Its trace ends with the event that says why, and lasts until the
 * same lane of any warp runs. */
const struct event *lane_run(struct lane *lane);

/* For the running lane. */
void lane_record(enum event_kind kind, code_t code, uintptr_t address, size_t size);
void lane_stop(enum event_kind kind, code_t code);

/* For each atomic and each volatile read, since the lane may be waiting for another. The address is
 * 0 if it changed the memory. */
void lane_poll(code_t code, uintptr_t address);

/* Whether the address is in the stack of that lane, or of any. */
bool lane_owns(const struct lane *lane, uintptr_t address);
bool lanes_own(uintptr_t address);

/* Takes back the fibers of a launch that was abandoned. */
void lanes_reset(void);

/* The running lane. On the host, it is a fault to have called `what`. */
struct lane *lane_calling(code_t code, const char *what);

#endif
