/* Task 1: the power and energy of one busy core.
 *
 * level is an index into core->levels. Work is in billions of instructions, and is 0 or more. A
 * core finishes gigahertz * per_cycle of them a second. Here and in every other header, results
 * are right to six digits. */
#ifndef POWER_H
#define POWER_H

#include "chips.h"

struct cost {
    double seconds;
    double joules;
};

/* What the core draws while it runs at this level: dynamic power and static power. */
double busy_watts(const struct core *core, int level);

/* The time that the work takes at this level, and the energy used in that time. */
struct cost job_cost(const struct core *core, int level, double work);

/* Billions of instructions a second, for each watt that the busy core draws. */
double performance_per_watt(const struct core *core, int level);

/* The level with the most performance per watt. Of levels that tie, any will do. */
int most_efficient_level(const struct core *core);

#endif
