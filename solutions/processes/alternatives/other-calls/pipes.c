/* A pipe for each child. The parent keeps the write ends open, which is safe because it reaps a
 * child first, and reads only if that child succeeded. */
#include "pipes.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct errand {
    const struct series *series;
    struct block block;
    int ends[2];
    pid_t child;
};

bool read_fully(int descriptor, void *buffer, size_t size)
{
    char *next = buffer;
    while (size > 0) {
        const ssize_t length = TEMP_FAILURE_RETRY(read(descriptor, next, size));
        if (length < 0)
            err(1, "read");
        if (length == 0)
            break;
        next += length;
        size -= (size_t)length;
    }
    return size == 0;
}

static int run_errand(int id, void *context)
{
    const struct errand *errand = (const struct errand *)context + id;
    const long part = block_sum(errand->series, errand->block);
    return write(errand->ends[1], &part, sizeof part) != sizeof part;
}

bool sum_by_pipes(const struct series *series, int workers, long *sum)
{
    struct errand errands[MOST_WORKERS];
    for (int id = 0; id < workers; id++) {
        errands[id].series = series;
        errands[id].block = block_of(series->count, workers, id);
        if (pipe2(errands[id].ends, O_CLOEXEC) != 0)
            err(1, "pipe2");
        errands[id].child = child_start(run_errand, id, errands);
    }

    bool complete = true;
    long total = 0;
    for (const struct errand *errand = errands; errand < errands + workers; errand++) {
        long part;
        if (child_wait(errand->child) == 0 && read_fully(errand->ends[0], &part, sizeof part))
            total += part;
        else
            complete = false;
        close(errand->ends[0]);
        close(errand->ends[1]);
    }
    if (complete)
        *sum = total;
    return complete;
}
