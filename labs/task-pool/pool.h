/* Dynamic assignment: a fixed set of threads, which run the tasks of one graph after another. A
 * thread that has to wait, worker or caller, sleeps: it neither spins nor polls. No signal handler
 * interrupts it. */
#ifndef POOL_H
#define POOL_H

#include "graph.h"

struct pool;

/* In basic blocks, as in measure.h. */
enum {
    POOL_MOST_BLOCKS = 100
};

/* Starts exactly `workers` threads (any number from 1 up), and no later call starts any. Returns
 * NULL if it cannot get the memory or the threads. A program may have many pools, in use at the
 * same time. */
struct pool *pool_create(int workers);

/* Has the workers call function(context, task) once for each task of the graph, and returns true
 * when all of those calls have returned. The caller runs no task, and the graph is left as it was.
 * Returns false, having run nothing, if there is no memory. Calls on one pool never overlap.
 *
 * Order:   A task is ready when all its inputs have finished, and starts no earlier. It sees what
 *          they wrote, and what the caller wrote before. Afterwards the caller sees what all wrote.
 * Greedy:  No worker stays idle while a task is ready, however long the running ones take, and
 *          whatever their costs say. Which ready task goes first is up to you.
 * Cost:    With 4 workers and 500 tasks or more, the pool's own code takes at most POOL_MOST_BLOCKS
 *          for each task and each edge. */
bool pool_run(struct pool *pool, const struct graph *graph, task_function *function, void *context);

/* Ends and joins the workers, and frees all the memory of the pool. No pool_run is under way. */
void pool_destroy(struct pool *pool);

#endif
