/* Task 3, with a pipe for each child. The parent closes each write end before the next fork. */
#include "pipes.h"

#include <err.h>
#include <errno.h>
#include <unistd.h>

struct order {
    const struct series *series;
    int workers;
    int ends[2];
};

bool read_fully(int descriptor, void *buffer, size_t size)
{
    size_t have = 0;
    while (have < size) {
        ssize_t got = read(descriptor, (char *)buffer + have, size - have);
        if (got == 0)
            return false;
        if (got > 0)
            have += (size_t)got;
        else if (errno != EINTR)
            err(1, "read");
    }
    return true;
}

static int send_part(int id, void *context)
{
    struct order *order = context;
    close(order->ends[0]);
    long part = block_sum(order->series, block_of(order->series->count, order->workers, id));
    return write(order->ends[1], &part, sizeof part) == sizeof part ? 0 : 1;
}

bool sum_by_pipes(const struct series *series, int workers, long *sum)
{
    struct order order = {.series = series, .workers = workers};
    pid_t children[MOST_WORKERS];
    int from[MOST_WORKERS];
    for (int id = 0; id < workers; id++) {
        if (pipe(order.ends) < 0)
            err(1, "pipe");
        children[id] = child_start(send_part, id, &order);
        close(order.ends[1]);
        from[id] = order.ends[0];
    }
    bool whole = true;
    *sum = 0;
    for (int id = 0; id < workers; id++) {
        long part;
        if (read_fully(from[id], &part, sizeof part))
            *sum += part;
        else
            whole = false;
        close(from[id]);
        child_wait(children[id]);
    }
    return whole;
}
