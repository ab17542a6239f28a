/* Idle power is paid for the whole window anyway, so a level is judged by what it adds to that. */
#include "deadline.h"

#include <math.h>

static double added_joules(const struct core *core, int level, double work)
{
    return (busy_watts(core, level) - core->idle_watts) * job_cost(core, level, work).seconds;
}

double window_joules(const struct core *core, int level, double work, double deadline)
{
    return on_time(job_cost(core, level, work).seconds, deadline)
               ? core->idle_watts * deadline + added_joules(core, level, work)
               : INFINITY;
}

int choose_level(const struct core *core, enum strategy strategy, double work, double deadline)
{
    const int fastest = core->level_count - 1;
    int slowest = core->level_count;
    while (slowest > 0 && on_time(job_cost(core, slowest - 1, work).seconds, deadline))
        slowest--;
    if (slowest > fastest)
        return NO_LEVEL;
    if (strategy != CHEAPEST)
        return strategy == RACE ? fastest : slowest;

    int best = fastest;
    for (int level = fastest - 1; level >= slowest; level--) {
        if (added_joules(core, level, 1) < added_joules(core, best, 1))
            best = level;
    }
    return best;
}
