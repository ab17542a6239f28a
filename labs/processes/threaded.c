/* Task 5: a sum by threads. threaded.h says what it must do. */
#include "threaded.h"

#include <err.h>
#include <pthread.h>
#include <string.h>

long sum_by_threads(const struct series *series, int workers, adder *add)
{
    /* TODO(task 5): start the threads, telling each its id, and join them. The pthread functions
     * return their error rather than set errno: report one with errx(1, "%s", strerror(error)). */
    (void)series;
    (void)workers;
    (void)add;
    return 0;
}
