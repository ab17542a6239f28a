/* The local variables that a task borrows. A task that outlives their function would write over
 * whatever is on that stack by then, so its first access to them is a fault. */
#ifndef LABKIT_LOANS_H
#define LABKIT_LOANS_H

#include "checkers/threads/model/model.h"

/* For the thread that makes a task: a list of the pointers to a stack in the task's data. */
struct loan *loans_open(const void *data, size_t size);

/* Calls body(data) as the task that has those loans, and ends them. */
void loans_run(struct loan *loans, void (*body)(void *), void *data);

#endif
