/* Tasks 4 and 5, with a stack of ready tasks and one signal for each task pushed. */
#include "pool.h"

#include <pthread.h>

struct pool {
    int workers;
    pthread_t *threads;
    pthread_mutex_t mutex;
    pthread_cond_t work;
    pthread_cond_t done;
    bool ending;
    const struct graph *graph;
    task_function *function;
    void *context;
    int *inputs;
    int *ready;
    int ready_count;
    int unfinished;
};

static void push(struct pool *pool, int task)
{
    pool->ready[pool->ready_count++] = task;
    pthread_cond_signal(&pool->work);
}

static void *work(void *argument)
{
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->mutex);
    for (;;) {
        while (!pool->ending && pool->ready_count == 0)
            pthread_cond_wait(&pool->work, &pool->mutex);
        if (pool->ending)
            break;
        int task = pool->ready[--pool->ready_count];
        pthread_mutex_unlock(&pool->mutex);
        pool->function(pool->context, task);
        pthread_mutex_lock(&pool->mutex);
        const struct task *finished = &pool->graph->tasks[task];
        for (int i = 0; i < finished->successor_count; i++)
            if (--pool->inputs[finished->successors[i]] == 0)
                push(pool, finished->successors[i]);
        if (--pool->unfinished == 0)
            pthread_cond_signal(&pool->done);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

struct pool *pool_create(int workers)
{
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->work, NULL);
    pthread_cond_init(&pool->done, NULL);
    pool->threads = calloc((size_t)workers, sizeof *pool->threads);
    for (; pool->workers < workers; pool->workers++)
        if (!pool->threads || pthread_create(&pool->threads[pool->workers], NULL, work, pool)) {
            pool_destroy(pool);
            return NULL;
        }
    return pool;
}

bool pool_run(struct pool *pool, const struct graph *graph, task_function *function, void *context)
{
    if (graph->count == 0)
        return true;
    int *inputs = calloc(2 * (size_t)graph->count, sizeof *inputs);
    if (!inputs)
        return false;
    for (int task = 0; task < graph->count; task++)
        for (int i = 0; i < graph->tasks[task].successor_count; i++)
            inputs[graph->tasks[task].successors[i]]++;
    pthread_mutex_lock(&pool->mutex);
    pool->graph = graph;
    pool->function = function;
    pool->context = context;
    pool->inputs = inputs;
    pool->ready = inputs + graph->count;
    pool->unfinished = graph->count;
    for (int task = 0; task < graph->count; task++)
        if (inputs[task] == 0)
            push(pool, task);
    while (pool->unfinished > 0)
        pthread_cond_wait(&pool->done, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
    free(inputs);
    return true;
}

void pool_destroy(struct pool *pool)
{
    pthread_mutex_lock(&pool->mutex);
    pool->ending = true;
    pthread_cond_broadcast(&pool->work);
    pthread_mutex_unlock(&pool->mutex);
    for (int i = 0; i < pool->workers; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->done);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->mutex);
    free(pool->threads);
    free(pool);
}
