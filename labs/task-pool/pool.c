/* Tasks 4 and 5: a pool that runs task graphs. pool.h says what each function must do. */
#include "pool.h"

#include <pthread.h>

struct pool {
    int workers;
    /* TODO(task 4): the threads, a mutex, condition variables, and the state of the current run. */
};

/* TODO(task 4): the function of a worker. It waits for a ready task, runs it, and reports it done,
 * again and again until it is told to end. */
/* TODO(task 5): a task that finishes may make its successors ready. */

struct pool *pool_create(int workers)
{
    /* TODO(task 4): allocate and initialise the pool, then start the workers. */
    (void)workers;
    return NULL;
}

bool pool_run(struct pool *pool, const struct graph *graph, task_function *function, void *context)
{
    /* TODO(task 4): offer the tasks to the workers, and sleep until the last has finished. */
    /* TODO(task 5): at first, offer only the tasks that have no inputs. */
    (void)pool;
    (void)graph;
    (void)function;
    (void)context;
    return false;
}

void pool_destroy(struct pool *pool)
{
    /* TODO(task 4): tell the workers to end, join them, and undo all that pool_create did. */
    (void)pool;
}
