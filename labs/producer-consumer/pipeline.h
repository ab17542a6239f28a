/* A three-stage pipeline:  read -> queue -> transform (many workers) -> queue -> write. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    PIPELINE_MOST_WORKERS = 16
};

struct pipeline {
    /* Gives the next item, or returns false at the end and is then not called again. One thread
     * makes all the calls. */
    bool (*read)(void *context, long *item);

    /* Turns an item into a result. Up to `workers` threads call it at once. */
    long (*transform)(void *context, long item);

    /* Takes a result. One thread makes all the calls. */
    void (*write)(void *context, long result);

    void *context;   /* Passed to all three. */
    size_t capacity; /* Of each of the two queues: see queue_create. */
    int workers;     /* From 1 to PIPELINE_MOST_WORKERS. */
};

/* Runs the three stages at the same time, and returns when every result has been written, every
 * thread that it started has been joined, and its memory is freed. Items and results may be any
 * long. With one worker, results are written in the order their items were read. A program may run
 * several pipelines at once. Ends the program if the system refuses it memory or a thread. */
void pipeline_run(const struct pipeline *pipeline);

#endif
