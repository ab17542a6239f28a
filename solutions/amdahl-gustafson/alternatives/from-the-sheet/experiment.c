/* Plans the experiments. Weak scaling is strong scaling of a problem with more items. */
#include "experiment.h"

#include <math.h>

struct problem problem_with_share(long steps, double serial_share)
{
    long links = lround((double)steps * serial_share);
    return (struct problem){.links = links, .items = steps - links};
}

struct experiment strong_experiment(struct problem problem, int threads)
{
    struct experiment e;
    e.baseline = (struct run){SERIAL_PROGRAM, problem, 1};
    e.trial = (struct run){PARALLEL_PROGRAM, problem, threads};
    return e;
}

struct experiment weak_experiment(struct problem problem, int threads)
{
    problem.items *= threads;
    return strong_experiment(problem, threads);
}
