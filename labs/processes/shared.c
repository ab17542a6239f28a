/* Task 4: a sum in shared memory. shared.h says what it must do. */
#include "shared.h"

#include <err.h>
#include <semaphore.h>
#include <stddef.h>
#include <sys/mman.h>

bool sum_by_sharing(const struct series *series, int workers, adder *add, long *sum)
{
    /* TODO(task 4): map memory for a total and its semaphore, run the children, and clean up. */
    (void)series;
    (void)workers;
    (void)add;
    (void)sum;
    return false;
}
