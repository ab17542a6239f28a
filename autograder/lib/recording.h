/* The file that passes a run's events from trace.c to picture.c. It lasts for one run. Its flags
 * are single bits, so whatever the checked code writes over them is a valid value. */
#ifndef LABKIT_RECORDING_H
#define LABKIT_RECORDING_H

#include "trace_event.h"

#define RECORDING_VARIABLE "LABKIT_TRACE"

enum {
    RECORDING_FIRST = 300,  /* The run's first events are kept, */
    RECORDING_LATEST = 300, /* and its last, */
    RECORDING_KEPT = 1500,  /* and with the first, up to so many others. */
    RECORDING_VISIT_SLOTS = 1 << 14
};

struct recorded_event {
    uint64_t number;
    struct trace_event event; /* Its pointers mean nothing. */
    char what[48];
    char object[32];
    char detail[256];
    uintptr_t addresses[TRACE_MAX_TOUCHES];
};

struct recording {
    enum trace_clock clock;
    char subject[512];
    uint64_t count;
    uint64_t kept_count;
    uint64_t passing_count; /* Of those that went through `passing`. */
    uint8_t visits[RECORDING_VISIT_SLOTS];
    uint64_t latest[TRACE_MAX_LANES];
    char lanes[TRACE_MAX_LANES][32];

    struct recorded_event kept[RECORDING_KEPT];
    struct recorded_event passing[RECORDING_LATEST]; /* A ring. */
    bool is_fault : 1;
    char verdict[8192];
};

#endif
