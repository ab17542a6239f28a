/* Tasks 4 and 5 with one condition variable for every change, and a stack of ready tasks. */
#include "pool.h"

#include <pthread.h>

struct node {
    int inputs_left;
    struct node *below;
};

struct pool {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_t *threads;
    int started;
    bool closing;
    const struct graph *graph;
    task_function *function;
    void *context;
    struct node *nodes;
    struct node *top;
    int busy;
};

static void push_if_ready(struct pool *pool, struct node *node)
{
    if (node->inputs_left == 0) {
        node->below = pool->top;
        pool->top = node;
    }
}

/* Returns -1 when the pool closes. */
static int take_task(struct pool *pool)
{
    int task = -1;
    pthread_mutex_lock(&pool->mutex);
    while (!pool->top && !pool->closing)
        pthread_cond_wait(&pool->changed, &pool->mutex);
    if (pool->top) {
        task = (int)(pool->top - pool->nodes);
        pool->top = pool->top->below;
        pool->busy++;
    }
    pthread_mutex_unlock(&pool->mutex);
    return task;
}

static void *work(void *argument)
{
    struct pool *pool = argument;
    for (int number = take_task(pool); number >= 0; number = take_task(pool)) {
        pool->function(pool->context, number);
        pthread_mutex_lock(&pool->mutex);
        const struct task *task = &pool->graph->tasks[number];
        for (int i = 0; i < task->successor_count; i++) {
            pool->nodes[task->successors[i]].inputs_left--;
            push_if_ready(pool, &pool->nodes[task->successors[i]]);
        }
        pool->busy--;
        pthread_mutex_unlock(&pool->mutex);
        pthread_cond_broadcast(&pool->changed);
    }
    return NULL;
}

struct pool *pool_create(int workers)
{
    struct pool *pool = malloc(sizeof *pool);
    if (!pool)
        return NULL;
    *pool = (struct pool){.threads = calloc((size_t)workers, sizeof *pool->threads)};
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->changed, NULL);
    while (pool->threads && pool->started < workers &&
           pthread_create(&pool->threads[pool->started], NULL, work, pool) == 0)
        pool->started++;
    if (pool->started == workers)
        return pool;
    pool_destroy(pool);
    return NULL;
}

bool pool_run(struct pool *pool, const struct graph *graph, task_function *function, void *context)
{
    struct node *nodes = calloc((size_t)graph->count + 1, sizeof *nodes);
    if (!nodes)
        return false;
    pthread_mutex_lock(&pool->mutex);
    pool->graph = graph;
    pool->function = function;
    pool->context = context;
    pool->nodes = nodes;
    for (int task = 0; task < graph->count; task++)
        for (int i = 0; i < graph->tasks[task].successor_count; i++)
            nodes[graph->tasks[task].successors[i]].inputs_left++;
    for (int task = 0; task < graph->count; task++)
        push_if_ready(pool, &nodes[task]);
    pthread_cond_broadcast(&pool->changed);
    while (pool->top || pool->busy > 0)
        pthread_cond_wait(&pool->changed, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
    free(nodes);
    return true;
}

void pool_destroy(struct pool *pool)
{
    pthread_mutex_lock(&pool->mutex);
    pool->closing = true;
    pthread_mutex_unlock(&pool->mutex);
    pthread_cond_broadcast(&pool->changed);
    while (pool->started > 0)
        pthread_join(pool->threads[--pool->started], NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->mutex);
    free(pool->threads);
    free(pool);
}
