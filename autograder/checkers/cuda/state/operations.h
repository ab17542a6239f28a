/* The graph of copies and launches. Each runs to its end within the call that queues it, which is
 * one order that a GPU could choose. What else a GPU could do is known from vector clocks. */
#ifndef LABKIT_CUDA_OPERATIONS_H
#define LABKIT_CUDA_OPERATIONS_H

#include "checkers/cuda/streams.h"
#include "gpu.h"

enum {
    MAX_STREAMS = 128
};

/* A time in the run's picture, and the operation that ends then. */
struct drawn_time {
    double time;
    uint32_t operation;
};

/* For each stream's slot, the number of its last operation that is sure to have ended. */
struct vector_clock {
    uint32_t ended[MAX_STREAMS];
    double time;
    struct drawn_time drawn;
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

struct operations {
    struct operation *list; /* By number. */
    uint32_t count;
    unsigned streams; /* How many the program has ever had, besides the default one. */
    struct vector_clock host;

    /* The one that is running, or 0 while the host runs; its stream's slot; and what it follows. */
    uint32_t running;
    unsigned slot;
    struct vector_clock clock;

    /* What streams.h sets and counts. */
    struct stream_costs costs;
    bool has_costs;
    long host_accesses;
};
extern struct operations operations;

/* When an engine is busy, in order of time. */
struct bookings {
    struct span *spans;
    size_t count;
};

/* Takes the first gap, from `ready` on, that is long enough, and returns its start. */
double bookings_add(struct bookings *bookings, double ready, double length);

double operation_length(const struct operation *operation, struct stream_costs costs);

/* Sets its start and end, by booking its engine. */
void operation_schedule(struct operation *operation, double ready);

/* For a %s: "the kernel at file.cu:12, in stream 2". */
const char *operation_describe(const struct operation *operation);

#endif
