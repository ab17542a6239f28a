/* A parallel sum by processes that all write to one pipe. */
#include "pipes.h"

#include <err.h>
#include <errno.h>
#include <unistd.h>

struct plan {
    const struct series *series;
    int workers;
    int read_end;
    int write_end;
};

bool read_fully(int descriptor, void *buffer, size_t size)
{
    char *bytes = buffer;
    for (size_t done = 0; done < size;) {
        const ssize_t length = read(descriptor, bytes + done, size - done);
        if (length == 0)
            return false;
        if (length > 0)
            done += (size_t)length;
        else if (errno != EINTR)
            err(1, "read");
    }
    return true;
}

static int send_part(int id, void *context)
{
    const struct plan *plan = context;
    close(plan->read_end);
    const long part = block_sum(plan->series, block_of(plan->series->count, plan->workers, id));
    /* A write of up to PIPE_BUF bytes is never split, so two children's parts cannot mix. */
    return write(plan->write_end, &part, sizeof part) == sizeof part ? 0 : 1;
}

bool sum_by_pipes(const struct series *series, int workers, long *sum)
{
    int ends[2];
    if (pipe(ends) != 0)
        err(1, "pipe");
    struct plan plan = {series, workers, ends[0], ends[1]};
    pid_t children[MOST_WORKERS];
    for (int id = 0; id < workers; id++)
        children[id] = child_start(send_part, id, &plan);

    /* The file ends only when every copy of the write end is closed, and this is one. */
    close(plan.write_end);
    int received = 0;
    long part;
    *sum = 0;
    while (received < workers && read_fully(plan.read_end, &part, sizeof part)) {
        *sum += part;
        received++;
    }
    close(plan.read_end);

    for (int id = 0; id < workers; id++)
        child_wait(children[id]);
    return received == workers;
}
