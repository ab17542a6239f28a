/* One event of a run: the format in which every checker says what to draw. */
#ifndef LABKIT_TRACE_EVENT_H
#define LABKIT_TRACE_EVENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What the times of events count. */
enum trace_clock {
    TRACE_STEPS,       /* Events. The recorder sets each time to the event's number. */
    TRACE_ROUNDS,      /* Rounds, from 1. A fraction orders events within their round. */
    TRACE_MICROSECONDS /* Modelled time. Rows of labels stretch its scale. */
};

enum trace_kind {
    TRACE_STEP,    /* A dot on its lane. */
    TRACE_NOTE,    /* Words across all lanes, such as what the test tries next. */
    TRACE_HOLD,    /* Starts a bar beside the lane, for a lock that it holds... */
    TRACE_RELEASE, /* ...up to the lane's next event of this kind with the same key. */
    TRACE_WAIT,    /* The lane is asleep until its next event. */
    TRACE_WORK,    /* The lane is busy from `time` to `until`, as with a copy or a kernel. */
    TRACE_STUCK    /* The lane can never go on. An arrow leads to `peer`, unless that is itself. */
};

/* How the memory that an event touches is drawn. */
enum trace_memory {
    TRACE_NO_MEMORY,
    TRACE_CACHE_LINE, /* 64 bytes, with what earlier events wrote there. */
    TRACE_SECTORS,    /* A warp's request to global memory. */
    TRACE_BANKS       /* A warp's request to shared memory. */
};

enum {
    TRACE_MAX_LANES = 1024,
    TRACE_MAX_TOUCHES = 32
};

/* A member that does not apply stays 0. Strings are copied, and cut if they are long. */
struct trace_event {
    enum trace_kind kind;
    uint32_t lane;
    uint32_t peer;
    bool is_fault : 1;
    uintptr_t code;   /* The address of the call or access, or 0 if it has no line. */
    uintptr_t caller; /* Where its function was called, if known. */
    double time;      /* Under TRACE_STEPS, n + 0.5 puts it just after the earlier event n. */
    double until;
    uint64_t from; /* The number of an earlier event, from which an arrow leads to this one. */
    uint64_t key;

    /* The label is these three, with a space between. Some 20 characters fit in a lane. */
    const char *what;
    const char *object;
    bool shows_value : 1;
    long long value;
    const char *detail; /* A sentence or two, shown while the reader is at this event. */

    /* For each bit i of `touching`, a warp's lane i touches `size` bytes at addresses[i]. A write
     * to a cache line has bit 0 alone. Only the low bits of an address and their differences count.
     */
    enum trace_memory memory;
    uint32_t touching;
    uint32_t size;
    const uintptr_t *addresses;
};

#endif
