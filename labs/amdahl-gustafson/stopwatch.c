/* Times a job. It gives figures that look fine, and has four flaws. */
#include "stopwatch.h"

#include <stdlib.h>
#include <time.h>

struct summary stopwatch_measure(const struct job *job, double warm_seconds, int runs)
{
    /* TODO(task 2): compare this with stopwatch.h, and fix one flaw at a time. */
    (void)warm_seconds, (void)runs;
    const clock_t start = clock();
    job->prepare(job->data);
    job->run(job->data);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    return (struct summary){.median = seconds, .fastest = seconds, .slowest = seconds};
}
