/* Choosing a level for a job with a deadline. */
#include "deadline.h"

#include <math.h>

double window_joules(const struct core *core, int level, double work, double deadline)
{
    struct cost cost = job_cost(core, level, work);
    if (!on_time(cost.seconds, deadline))
        return INFINITY;
    return cost.joules + core->idle_watts * fmax(0, deadline - cost.seconds);
}

int choose_level(const struct core *core, enum strategy strategy, double work, double deadline)
{
    int slowest = 0;
    while (slowest < core->level_count && isinf(window_joules(core, slowest, work, deadline)))
        slowest++;
    if (slowest == core->level_count)
        return NO_LEVEL;
    if (strategy == RACE)
        return core->level_count - 1;
    if (strategy == CRAWL)
        return slowest;
    int best = slowest;
    for (int level = slowest + 1; level < core->level_count; level++)
        if (window_joules(core, level, work, deadline) < window_joules(core, best, work, deadline))
            best = level;
    return best;
}
