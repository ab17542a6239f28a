/* The items are rounded rather than the links, and the baseline's threads are left unset. */
#include "experiment.h"

#include <math.h>

struct problem problem_with_share(long steps, double serial_share)
{
    const long items = (long)rint((1 - serial_share) * (double)steps);
    return (struct problem){steps - items, items};
}

struct experiment strong_experiment(struct problem problem, int threads)
{
    return (struct experiment){{.program = SERIAL_PROGRAM, .problem = problem},
                               {PARALLEL_PROGRAM, problem, threads}};
}

struct experiment weak_experiment(struct problem problem, int threads)
{
    struct experiment plan = strong_experiment(problem, threads);
    plan.baseline.problem.items *= threads;
    plan.trial.problem.items *= threads;
    return plan;
}
