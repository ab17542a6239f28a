/* Task 4: a pipeline on two of your queues. pipeline.h says what it must do. */
#include "pipeline.h"

#include "queue.h"

#include <err.h>
#include <pthread.h>
#include <string.h>

/* What the threads of one run share. */
struct run {
    const struct pipeline *pipeline;
    struct queue *items;
    struct queue *results;
};

/* Starts a thread that calls stage(run). End it with pthread_join. */
static pthread_t start(void *(*stage)(void *), struct run *run)
{
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, stage, run);
    if (error != 0)
        errx(1, "cannot start a thread: %s", strerror(error));
    return thread;
}

static void *transform_items(void *argument)
{
    const struct run *run = argument;
    /* TODO(task 4): until there are no more items, get one, transform it, and put the result. */
    (void)run;
    return NULL;
}

void pipeline_run(const struct pipeline *pipeline)
{
    /* TODO(task 4): make the queues, start the stages, and shut them down from first to last. */
    struct run run = {.pipeline = pipeline};
    pthread_join(start(transform_items, &run), NULL);
}
