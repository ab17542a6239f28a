/* The power and energy of one busy core. */
#include "power.h"

/* Billions of instructions a second. */
static double speed(const struct core *core, int level)
{
    return core->levels[level].gigahertz * core->per_cycle;
}

double busy_watts(const struct core *core, int level)
{
    const double volts = core->levels[level].volts;
    return core->k * volts * volts * core->levels[level].gigahertz + core->static_watts;
}

struct cost job_cost(const struct core *core, int level, double work)
{
    const double seconds = work / speed(core, level);
    return (struct cost){seconds, busy_watts(core, level) * seconds};
}

double performance_per_watt(const struct core *core, int level)
{
    return speed(core, level) / busy_watts(core, level);
}

int most_efficient_level(const struct core *core)
{
    int best = 0;
    for (int level = 1; level < core->level_count; level++) {
        if (performance_per_watt(core, level) > performance_per_watt(core, best))
            best = level;
    }
    return best;
}
