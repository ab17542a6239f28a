/* OpenMP's clock, a warm-up that ends at a deadline, and times kept in order as they come. */
#include "stopwatch.h"

#include <omp.h>

struct summary stopwatch_measure(const struct job *job, double warm_seconds, int runs)
{
    const double deadline = omp_get_wtime() + warm_seconds;
    do {
        job->prepare(job->data);
        job->run(job->data);
    } while (omp_get_wtime() < deadline);

    double sorted[1000] = {0};
    for (int done = 0; done < runs; done++) {
        job->prepare(job->data);
        const double start = omp_get_wtime();
        job->run(job->data);
        const double seconds = omp_get_wtime() - start;
        int place = done;
        for (; place > 0 && sorted[place - 1] > seconds; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = seconds;
    }
    const int middle = runs / 2;
    const double median = runs % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
    return (struct summary){median, sorted[0], sorted[runs - 1]};
}
