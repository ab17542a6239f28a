/* Static assignment: which thread runs which task is decided before any task starts. */
#ifndef BLOCKS_H
#define BLOCKS_H

#include "graph.h"

/* Calls function(context, task) once for each task from 0 to count - 1. count may be 0, and workers
 * is at least 1.
 *
 * The tasks are cut into `workers` blocks of consecutive numbers, whose sizes differ by at most 1.
 * Each block that is not empty has a thread to itself, and all of them run at once. The caller may
 * be one of these threads.
 *
 * Returns true when every task has finished, or false if it cannot get the memory or the threads.
 * Either way, its threads are joined and its memory is freed. Several calls may run at once. */
bool blocks_run(int count, int workers, task_function *function, void *context);

#endif
