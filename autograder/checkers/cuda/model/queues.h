/* The graph of copies and launches. Each runs to its end within the call that queues it, which is
 * one order that a GPU could choose. What else a GPU could do is known from vector clocks. */
#ifndef LABKIT_CUDA_QUEUES_H
#define LABKIT_CUDA_QUEUES_H

#include "checkers/cuda/streams.h"
#include "gpu.h"

enum {
    MAX_STREAMS = 128
};

/* For each stream's slot, the number of its last operation that is sure to have ended. */
struct knowledge {
    uint32_t ended[MAX_STREAMS];
    double time;
};

/* Operations are numbered from 1. */
struct operation {
    const char *what; /* "the copy to the host" */
    code_t code;
    unsigned stream; /* Its name: 0 for the default stream, then 1, 2... as they were made. */
    enum engine engine;
    size_t bytes;
    bool pageable;
    double start;
    double end;
};

/* The operation that is running, and what it knows. `number` is 0 while the host runs. */
struct running {
    uint32_t number;
    unsigned slot;
    struct knowledge knows;
};
extern struct running running;

const struct knowledge *queues_host(void);
const struct operation *queues_operation(uint32_t number);
uint32_t queues_count(void);

/* Whether the program has ever had a stream besides the default one. */
bool queues_has_streams(void);

/* Ends the program if the stream is none, or has been destroyed. */
void queues_begin(cudaStream_t stream, const char *what, enum engine engine, code_t code);
void queues_end(size_t bytes, bool pageable);

/* What has been queued in the stream so far. And: its later work also waits for that. */
struct knowledge queues_mark(cudaStream_t stream, code_t code);
void queues_wait(cudaStream_t stream, const struct knowledge *mark, code_t code);

void queues_host_waits(const struct knowledge *mark);
void queues_host_waits_for_all(void);

/* As the host polls. The first answer for each piece of work is that it is not ready. */
cudaError_t queues_poll(const struct knowledge *mark);

/* For a %s: "the kernel at file.cu:12, in stream 2". */
const char *queues_describe(uint32_t number);

/* The last operation that the host has not waited for, or 0. */
uint32_t queues_last_unfinished(void);

/* Where a stream that still exists was made, or 0. */
code_t queues_live_stream(void);

#endif
