/* Plans for the experiments in strong and weak scaling. */
#include "experiment.h"

#include <math.h>

/* Rounding both parts could gain or lose a step, so the items get what is left. */
struct problem problem_with_share(long steps, double serial_share)
{
    const long links = lround(serial_share * (double)steps);
    return (struct problem){.links = links, .items = steps - links};
}

/* The parallel program on one thread still pays its overheads, and would flatter the speedup. */
struct experiment strong_experiment(struct problem problem, int threads)
{
    return (struct experiment){.baseline = {SERIAL_PROGRAM, problem, 1},
                               .trial = {PARALLEL_PROGRAM, problem, threads}};
}

/* A speedup compares two runs of one problem, so the baseline gets the grown one too. */
struct experiment weak_experiment(struct problem problem, int threads)
{
    const struct problem grown = {.links = problem.links, .items = problem.items * threads};
    return strong_experiment(grown, threads);
}
