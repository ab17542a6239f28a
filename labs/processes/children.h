/* Running functions in child processes. All three end the program if a system call fails. */
#ifndef CHILDREN_H
#define CHILDREN_H

#include <sys/types.h>

enum {
    MOST_WORKERS = 16
};

/* What a child does. It returns the child's exit status, from 0 to 255. */
typedef int child_job(int id, void *context);

/* Forks one child and returns its process id, without waiting for it. The child calls
 * job(id, context) and ends with the status that job returns. It never returns from child_start,
 * and runs none of the parent's exit handlers. */
pid_t child_start(child_job *job, int id, void *context);

/* Sleeps until that child has ended, and reaps it and no other. Returns its exit status or, if a
 * signal killed it, minus the signal's number. */
int child_wait(pid_t child);

/* Runs job in count children (0 to MOST_WORKERS), with ids from 0 to count - 1. Starts them all
 * before it waits for any. Returns when it has reaped them all, and no other child, with what
 * child_wait says of each in endings[id]. */
void children_run(int count, child_job *job, void *context, int *endings);

#endif
