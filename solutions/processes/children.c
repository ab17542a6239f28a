/* Running functions in child processes. */
#include "children.h"

#include <err.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(child_job *job, int id, void *context)
{
    const pid_t child = fork();
    if (child < 0)
        err(1, "fork");
    /* exit would run the parent's exit handlers, and print its buffered output a second time. */
    if (child == 0)
        _exit(job(id, context));
    return child;
}

int child_wait(pid_t child)
{
    int status;
    if (waitpid(child, &status, 0) < 0)
        err(1, "waitpid");
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

void children_run(int count, child_job *job, void *context, int *endings)
{
    /* With one loop, each child would end before the next began. */
    pid_t children[MOST_WORKERS];
    for (int id = 0; id < count; id++)
        children[id] = child_start(job, id, context);
    for (int id = 0; id < count; id++)
        endings[id] = child_wait(children[id]);
}
