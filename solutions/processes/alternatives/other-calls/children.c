/* Child processes, started from last to first and reaped with waitid. */
#include "children.h"

#include <err.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(child_job *job, int id, void *context)
{
    const pid_t child = fork();
    switch (child) {
    case -1:
        err(1, "fork");
    case 0:
        _Exit(job(id, context));
    default:
        return child;
    }
}

int child_wait(pid_t child)
{
    siginfo_t ending;
    if (waitid(P_PID, (id_t)child, &ending, WEXITED) != 0)
        err(1, "waitid");
    return ending.si_code == CLD_EXITED ? ending.si_status : -ending.si_status;
}

void children_run(int count, child_job *job, void *context, int *endings)
{
    if (count == 0)
        return;
    const pid_t child = child_start(job, count - 1, context);
    children_run(count - 1, job, context, endings);
    endings[count - 1] = child_wait(child);
}
