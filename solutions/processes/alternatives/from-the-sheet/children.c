/* Task 1: child processes. children.h says what each function must do. */
#include "children.h"

#include <err.h>
#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(child_job *job, int id, void *context)
{
    pid_t child = fork();
    if (child < 0)
        err(1, "fork");
    if (child == 0)
        _exit(job(id, context));
    return child;
}

int child_wait(pid_t child)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            err(1, "waitpid");
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

void children_run(int count, child_job *job, void *context, int *endings)
{
    pid_t children[MOST_WORKERS];
    for (int id = 0; id < count; id++)
        children[id] = child_start(job, id, context);
    for (int id = 0; id < count; id++)
        endings[id] = child_wait(children[id]);
}
