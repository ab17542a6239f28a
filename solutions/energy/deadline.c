/* Choosing a level for a job with a deadline. */
#include "deadline.h"

#include <math.h>

double window_joules(const struct core *core, int level, double work, double deadline)
{
    const struct cost job = job_cost(core, level, work);
    if (!on_time(job.seconds, deadline))
        return INFINITY;
    return job.joules + core->idle_watts * (deadline - job.seconds);
}

int choose_level(const struct core *core, enum strategy strategy, double work, double deadline)
{
    int chosen = NO_LEVEL;
    double least = INFINITY;
    for (int level = 0; level < core->level_count; level++) {
        const double joules = window_joules(core, level, work, deadline);
        if (isinf(joules))
            continue;
        if (strategy == CRAWL)
            return level;
        /* Levels come slowest first, so a racer takes each one over the one before. */
        if (strategy == RACE || joules < least) {
            chosen = level;
            least = joules;
        }
    }
    return chosen;
}
