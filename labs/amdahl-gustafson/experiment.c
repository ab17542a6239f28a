/* Plans for the experiments in strong and weak scaling. */
#include "experiment.h"

#include <math.h>

struct problem problem_with_share(long steps, double serial_share)
{
    /* TODO(task 4): divide the steps between the chain and the items. */
    (void)steps, (void)serial_share;
    return (struct problem){.links = 0, .items = 0};
}

struct experiment strong_experiment(struct problem problem, int threads)
{
    /* TODO(task 4): for each of the two runs, choose the program, the problem and the threads. */
    (void)problem, (void)threads;
    return (struct experiment){0};
}

struct experiment weak_experiment(struct problem problem, int threads)
{
    /* TODO(task 4): the same, for a problem that grows with the team. */
    (void)problem, (void)threads;
    return (struct experiment){0};
}
