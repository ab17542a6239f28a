/* Work stealing: static assignment to begin with, and dynamic only when a thread runs out. */
#ifndef STEALING_H
#define STEALING_H

#include "graph.h"

enum {
    STEALING_TASKS = 600,
    STEALING_MOST_BREAKS = 60
};

/* As blocks_run, on at most `workers` threads, but a task need not stay with its block:
 *
 * - While one thread is held up in a task, the others run every task that has not started.
 * - Neighbours stay together. A break is a task whose thread is not that of the task before it.
 *   With STEALING_TASKS tasks on 4 equally fast cores, there are at most STEALING_MOST_BREAKS,
 *   whether the tasks are even or not, and the speedup is at least 3.6. */
bool stealing_run(int count, int workers, task_function *function, void *context);

#endif
