/* Task 1: child processes. children.h says what each function must do. */
#include "children.h"

#include <err.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(child_job *job, int id, void *context)
{
    /* TODO(task 1): fork. In the child, run the job and end. If fork fails, call err(1, "fork"). */
    (void)job; /* Lines like these only silence warnings. Delete them as you go. */
    (void)id;
    (void)context;
    return -1;
}

int child_wait(pid_t child)
{
    /* TODO(task 1): wait for this child, then take its status apart. See `man 2 waitpid`. */
    (void)child;
    return 0;
}

void children_run(int count, child_job *job, void *context, int *endings)
{
    /* TODO(task 1): run the children side by side, using the two functions above. */
    (void)count;
    (void)job;
    (void)context;
    (void)endings;
}
