/* Tasks 4 and 5: a pool of threads that runs task graphs. */
#include "pool.h"

#include <pthread.h>

/* One call of pool_run. A task is ready only once, so the queue never has to wrap round. */
struct run {
    const struct graph *graph;
    task_function *function;
    void *context;
    int *inputs_left;
    int *ready;
    int head;
    int tail;
    int unfinished;
};

struct pool {
    pthread_mutex_t mutex; /* Guards `run` and `closing`. */

    /* Workers and the caller wait for different things. With a variable for each, a signal cannot
     * go to the wrong kind of thread. */
    pthread_cond_t work_to_do;
    pthread_cond_t all_finished;
    struct run run;
    bool closing;
    int workers;
    pthread_t threads[];
};

/* The mutex is held. */
static void finish_task(struct pool *pool, int number)
{
    struct run *run = &pool->run;
    const struct task *task = &run->graph->tasks[number];
    for (int i = 0; i < task->successor_count; i++) {
        const int next = task->successors[i];
        if (--run->inputs_left[next] == 0) {
            run->ready[run->tail++] = next;
            pthread_cond_signal(&pool->work_to_do);
        }
    }
    if (--run->unfinished == 0)
        pthread_cond_signal(&pool->all_finished);
}

static void *work(void *argument)
{
    struct pool *pool = argument;
    struct run *run = &pool->run;
    pthread_mutex_lock(&pool->mutex);
    for (;;) {
        /* Another worker may take the task between the signal and this one's waking. */
        while (run->head == run->tail && !pool->closing)
            pthread_cond_wait(&pool->work_to_do, &pool->mutex);
        if (pool->closing)
            break;
        const int task = run->ready[run->head++];

        /* The function and its context cannot change while a task is unfinished. */
        pthread_mutex_unlock(&pool->mutex);
        run->function(run->context, task);
        pthread_mutex_lock(&pool->mutex);
        finish_task(pool, task);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

struct pool *pool_create(int workers)
{
    struct pool *pool = calloc(1, sizeof *pool + (size_t)workers * sizeof *pool->threads);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->work_to_do, NULL);
    pthread_cond_init(&pool->all_finished, NULL);
    for (; pool->workers < workers; pool->workers++) {
        if (pthread_create(&pool->threads[pool->workers], NULL, work, pool) != 0) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

static void queue_first_tasks(struct run *run)
{
    const struct graph *graph = run->graph;
    for (int task = 0; task < graph->count; task++)
        for (int i = 0; i < graph->tasks[task].successor_count; i++)
            run->inputs_left[graph->tasks[task].successors[i]]++;
    for (int task = 0; task < graph->count; task++)
        if (run->inputs_left[task] == 0)
            run->ready[run->tail++] = task;
}

bool pool_run(struct pool *pool, const struct graph *graph, task_function *function, void *context)
{
    if (graph->count == 0)
        return true;
    struct run run = {.graph = graph,
                      .function = function,
                      .context = context,
                      .inputs_left = calloc((size_t)graph->count, sizeof *run.inputs_left),
                      .ready = calloc((size_t)graph->count, sizeof *run.ready),
                      .unfinished = graph->count};
    const bool allocated = run.inputs_left && run.ready;
    if (allocated) {
        queue_first_tasks(&run);
        pthread_mutex_lock(&pool->mutex);
        pool->run = run;
        pthread_cond_broadcast(&pool->work_to_do);

        /* An empty queue is not the end: running tasks are not in it. */
        while (pool->run.unfinished > 0)
            pthread_cond_wait(&pool->all_finished, &pool->mutex);
        pthread_mutex_unlock(&pool->mutex);
    }
    free(run.inputs_left);
    free(run.ready);
    return allocated;
}

void pool_destroy(struct pool *pool)
{
    pthread_mutex_lock(&pool->mutex);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_to_do);
    pthread_mutex_unlock(&pool->mutex);
    for (int i = 0; i < pool->workers; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->all_finished);
    pthread_cond_destroy(&pool->work_to_do);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}
