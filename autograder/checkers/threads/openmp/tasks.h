/* OpenMP tasks, as a team's barriers need them. */
#ifndef LABKIT_TASKS_H
#define LABKIT_TASKS_H

#include <stdbool.h>

/* A task with no parent, as a thread's part in a region is. */
struct task *tasks_new(void);

/* Whether the running thread is in a task made by `omp task` or `omp taskloop`. */
bool tasks_in_explicit(void);

bool tasks_in_final(void);

/* Runs one of the team's tasks that may start. False if there is none. */
bool tasks_run_any(void);

#endif
