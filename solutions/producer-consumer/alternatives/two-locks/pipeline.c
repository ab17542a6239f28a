/* The calling thread is the writer, and the last worker to finish closes the results. The
 * threads are C11's. */
#include "pipeline.h"

#include "queue.h"

#include <err.h>
#include <stdatomic.h>
#include <threads.h>

struct flow {
    struct pipeline stages;
    struct queue *in;
    struct queue *out;
    atomic_int working;
};

static int feed(void *argument)
{
    const struct flow *flow = argument;
    for (long item; flow->stages.read(flow->stages.context, &item);)
        queue_put(flow->in, item);
    queue_close(flow->in);
    return 0;
}

static int work(void *argument)
{
    struct flow *flow = argument;
    for (long item; queue_get(flow->in, &item);)
        queue_put(flow->out, flow->stages.transform(flow->stages.context, item));
    if (atomic_fetch_sub(&flow->working, 1) == 1)
        queue_close(flow->out);
    return 0;
}

void pipeline_run(const struct pipeline *pipeline)
{
    const int count = pipeline->workers + 1;
    struct flow flow = {*pipeline, queue_create(pipeline->capacity),
                        queue_create(pipeline->capacity), pipeline->workers};
    if (!flow.in || !flow.out)
        errx(1, "no memory for the queues");
    thrd_t threads[PIPELINE_MOST_WORKERS + 1];
    for (int i = 0; i < count; i++)
        if (thrd_create(&threads[i], i == 0 ? feed : work, &flow) != thrd_success)
            errx(1, "cannot start thread %d", i);

    for (long result; queue_get(flow.out, &result);)
        pipeline->write(pipeline->context, result);
    for (int i = 0; i < count; i++)
        thrd_join(threads[i], NULL);
    queue_destroy(flow.in);
    queue_destroy(flow.out);
}
