/* What the host and the streams have done, kept for the run's picture. Calls come in the order in
 * which work is queued, which is not that of its times. Call these only if trace_wanted. */
#ifndef LABKIT_CUDA_HISTORY_H
#define LABKIT_CUDA_HISTORY_H

#include "checkers/cuda/counts/counts.h"
#include "checkers/cuda/state/operations.h"

enum entry_kind {
    ENTRY_WORK,
    ENTRY_REQUEST, /* It follows its kernel's entry. */
    ENTRY_STREAM_WAITS,
    ENTRY_HOST_WAITS
};

struct entry {
    enum entry_kind kind;
    code_t code;
    uint32_t operation; /* The one that it is, is part of, or waits for. */
    unsigned stream;
    double start; /* In microseconds. */
    double end;
    const char *name; /* Of the kernel or the call. */
    union {
        uint64_t blocks; /* With `threads`, for a kernel. */
        size_t request;  /* Its index in `requests`. */
    };
    unsigned threads;
    bool is_fault;
};

struct shown_request {
    struct costliest_request costliest;
    bool is_shared;
    const char *array; /* Or NULL. */
    char warp[sizeof "Warp 31 of block (2147483647, 65535, 65535)"];
};

/* It holds one case of a test, or a whole program. */
extern struct history_log {
    struct entry *entries;
    size_t count;
    struct shown_request *requests;
    size_t request_count;
    bool has_test_costs;
    bool is_sampled; /* A launch or a copy was done only in part. */
    bool is_stale;   /* A new case has begun, and its first entry will replace these. */
    bool is_quoted;  /* By streams_picture, in a message. */
} history;

/* Adds the running operation, which follows operations.clock, and returns its end. `launch` is NULL
 * unless it is a kernel. */
struct drawn_time history_add_work(const struct labkit_launch *launch);

void history_add_stream_wait(unsigned stream, struct drawn_time ready, struct drawn_time awaited,
                             code_t code);
void history_add_host_wait(struct drawn_time awaited, const char *call, code_t code);

/* Forgets the entries if they are stale. */
void history_refresh(void);

/* For a %s: the costs behind the times. */
const char *history_describe_costs(void);

#endif
