/* Times the parallel count beside the serial one, over the length of the array. */
#include "count.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <stdlib.h>

enum {
    LONGEST = 1 << 24,
    RUNS = 15
};

struct job {
    const int *zeros;
    long length;
    int threads; /* 0 for the serial count. */
};

static void run(void *argument)
{
    const struct job *job = argument;
    const long count = job->threads ? count_equal_parallel(job->zeros, job->length, 0, job->threads)
                                    : count_equal(job->zeros, job->length, 0);
    if (count != job->length)
        errx(1, "task %d gives a wrong count; run make test first", job->threads ? 2 : 1);
}

int main(void)
{
    static const char *const headings[] = {"length", "threads", "speedup", "spread (%)", NULL};
    int *zeros = calloc(LONGEST, sizeof *zeros);
    if (!zeros)
        err(1, "cannot allocate the array");
    struct table table = table_open("speedup", headings);
    for (long length = 64; length <= LONGEST; length *= 4) {
        struct job serial = {zeros, length, 0};
        struct job parallel = {zeros, length, timing_cores()};
        struct contender both[] = {{.work = run, .argument = &serial},
                                   {.work = run, .argument = &parallel}};
        timing_compare(both, 2, RUNS);
        table_row(&table, (const double[]){(double)length, parallel.threads,
                                           both[0].timing.median / both[1].timing.median,
                                           timing_spread(both[1].timing)});
    }
    table_close(&table);
    free(zeros);
    return 0;
}
