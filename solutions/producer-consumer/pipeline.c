/* A pipeline on two queues. The calling thread is the reader. */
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
    long item;
    while (queue_get(run->items, &item))
        queue_put(run->results, run->pipeline->transform(run->pipeline->context, item));
    return NULL;
}

static void *write_results(void *argument)
{
    const struct run *run = argument;
    long result;
    while (queue_get(run->results, &result))
        run->pipeline->write(run->pipeline->context, result);
    return NULL;
}

void pipeline_run(const struct pipeline *pipeline)
{
    struct run run = {pipeline, queue_create(pipeline->capacity), queue_create(pipeline->capacity)};
    if (!run.items || !run.results)
        errx(1, "no memory for queues of %zu items", pipeline->capacity);

    const int count = pipeline->workers;
    pthread_t workers[PIPELINE_MOST_WORKERS];
    const pthread_t writer = start(write_results, &run);
    for (int i = 0; i < count; i++)
        workers[i] = start(transform_items, &run);

    long item;
    while (pipeline->read(pipeline->context, &item))
        queue_put(run.items, item);

    /* A queue may close only when all who put into it have finished. One worker finding no more
     * items says nothing of the others, which may each still hold one. */
    queue_close(run.items);
    for (int i = 0; i < count; i++)
        pthread_join(workers[i], NULL);
    queue_close(run.results);
    pthread_join(writer, NULL);

    queue_destroy(run.items);
    queue_destroy(run.results);
}
