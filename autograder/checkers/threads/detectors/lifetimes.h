/* The local variables that a task captures by address. A task that outlives their function would
 * write over whatever is on that stack by then, so its first access to them is a fault. */
#ifndef LABKIT_LIFETIMES_H
#define LABKIT_LIFETIMES_H

#include "checkers/threads/model/model.h"

/* For the thread that makes a task: a list of the pointers to a stack in the task's data. */
struct capture *lifetimes_capture(const void *data, size_t size);

/* Calls body(data) as the task that has those captures, and ends them. */
void lifetimes_run_task(struct capture *captures, void (*body)(void *), void *data);

/* The running thread is about to return from a function of the student's. */
void lifetimes_note_return(const void *stack_pointer, const void *return_address);

/* Ends the schedule if the running task's access is to such a function's frame. */
void lifetimes_check(const void *address, const char *verb, struct site site);

#endif
