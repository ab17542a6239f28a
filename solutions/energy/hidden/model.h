/* Seeded cores, and the oracle for tasks 1 to 3. */
#ifndef MODEL_H
#define MODEL_H

#include "chips.h"
#include "generator.h"

#include <math.h>

static inline double between(struct generator *numbers, double low, double high)
{
    return low + (high - low) * generator_below(numbers, 1U << 30) / (1U << 30);
}

static inline struct core seeded_core(struct generator *numbers)
{
    struct core core = {.name = "seeded"};
    core.k = between(numbers, 0.3, 3);
    core.static_watts = between(numbers, 0, 4);
    core.idle_watts = between(numbers, 0, core.static_watts);
    core.per_cycle = between(numbers, 0.5, 3);
    core.level_count = 1 + (int)generator_below(numbers, MOST_LEVELS);
    struct level level = {0.2, 0.6};
    for (int i = 0; i < core.level_count; i++) {
        level.gigahertz += between(numbers, 0.1, 0.7);
        level.volts += between(numbers, -0.05, 0.2);
        core.levels[i] = level;
    }
    return core;
}

static inline double model_watts(const struct core *core, int level)
{
    return core->static_watts +
           core->k * core->levels[level].gigahertz * pow(core->levels[level].volts, 2);
}

static inline double model_seconds(const struct core *core, int level, double work)
{
    return work / core->per_cycle / core->levels[level].gigahertz;
}

static inline double model_window(const struct core *core, int level, double work, double deadline)
{
    const double busy = model_seconds(core, level, work);
    if (busy > deadline * (1 + 1e-9))
        return INFINITY;
    return busy * model_watts(core, level) + (deadline - busy) * core->idle_watts;
}

static inline double model_cheapest(const struct core *core, double work, double deadline)
{
    double least = INFINITY;
    for (int level = 0; level < core->level_count; level++)
        least = fmin(least, model_window(core, level, work, deadline));
    return least;
}

#endif
