/* The power and energy of one busy core. */
#include "power.h"

static double speed(const struct core *core, int level)
{
    return core->levels[level].gigahertz * core->per_cycle;
}

double busy_watts(const struct core *core, int level)
{
    struct level at = core->levels[level];
    return core->k * at.volts * at.volts * at.gigahertz + core->static_watts;
}

struct cost job_cost(const struct core *core, int level, double work)
{
    double seconds = work / speed(core, level);
    return (struct cost){seconds, seconds * busy_watts(core, level)};
}

double performance_per_watt(const struct core *core, int level)
{
    return speed(core, level) / busy_watts(core, level);
}

int most_efficient_level(const struct core *core)
{
    int best = 0;
    for (int level = 1; level < core->level_count; level++)
        if (performance_per_watt(core, level) > performance_per_watt(core, best))
            best = level;
    return best;
}
