/* Task 3: a sum over pipes. pipes.h says what each function must do. */
#include "pipes.h"

#include <err.h>
#include <errno.h>
#include <unistd.h>

bool read_fully(int descriptor, void *buffer, size_t size)
{
    /* TODO(task 3): call read until the buffer is full or the file ends. See `man 2 read`. */
    (void)descriptor;
    (void)buffer;
    (void)size;
    return false;
}

bool sum_by_pipes(const struct series *series, int workers, long *sum)
{
    /* TODO(task 3): make a pipe, start the children, collect their parts, and clean up. You will
     * need a child_job that sends one part, and a struct of what it must know, for its context. */
    (void)series;
    (void)workers;
    (void)sum;
    return false;
}
