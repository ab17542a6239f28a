/* The power and energy of one busy core. */
#include "power.h"

double busy_watts(const struct core *core, int level)
{
    /* TODO(task 1): dynamic power at this level, and static power. */
    (void)core, (void)level;
    return 0;
}

struct cost job_cost(const struct core *core, int level, double work)
{
    /* TODO(task 1): how long the work takes, and so how much energy. */
    (void)core, (void)level, (void)work;
    return (struct cost){0, 0};
}

double performance_per_watt(const struct core *core, int level)
{
    /* TODO(task 1): speed against power. */
    (void)core, (void)level;
    return 0;
}

int most_efficient_level(const struct core *core)
{
    /* TODO(task 1): compare the levels. */
    (void)core;
    return 0;
}
