/* Placement by dynamic programming: core after core takes a subset of the tasks that are left. */
#include "placement.h"

#include <math.h>

static double subset_joules(const struct core *core, const double *work, unsigned subset,
                            double deadline)
{
    double load = 0;
    for (int task = 0; subset >> task; task++)
        load += (subset >> task & 1) ? work[task] : 0;
    double least = INFINITY;
    for (int level = 0; level < core->level_count; level++)
        least = fmin(least, window_joules(core, level, load, deadline));
    return least;
}

double placement_joules(const struct chip *chip, const double *work, int count, const int *core_of,
                        double deadline)
{
    double joules = 0;
    for (int core = 0; core < chip->core_count; core++) {
        unsigned subset = 0;
        for (int task = 0; task < count; task++)
            subset |= (unsigned)(core_of[task] == core) << task;
        joules += subset_joules(chip->cores[core], work, subset, deadline);
    }
    return joules;
}

double cheapest_placement(const struct chip *chip, const double *work, int count, double deadline,
                          int *core_of)
{
    /* least[n][set] is the energy of the first n cores, if they run just the tasks of set. */
    double least[MOST_CORES + 1][1 << MOST_TASKS] = {{0}};
    unsigned taken[MOST_CORES][1 << MOST_TASKS] = {{0}};
    const unsigned all = (1U << count) - 1;
    for (int cores = 0; cores <= chip->core_count; cores++) {
        for (unsigned set = 0; set <= all; set++)
            least[cores][set] = cores == 0 && set == 0 ? 0 : INFINITY;
    }

    for (int core = 0; core < chip->core_count; core++) {
        for (unsigned own = 0; own <= all; own++) {
            const double joules = subset_joules(chip->cores[core], work, own, deadline);
            for (unsigned set = own; set <= all; set = (set + 1) | own) {
                if (least[core][set ^ own] + joules <= least[core + 1][set]) {
                    least[core + 1][set] = least[core][set ^ own] + joules;
                    taken[core][set] = own;
                }
            }
        }
    }

    unsigned left = all;
    for (int core = chip->core_count - 1; core >= 0; core--) {
        for (int task = 0; task < count; task++) {
            if (taken[core][left] >> task & 1)
                core_of[task] = core;
        }
        left ^= taken[core][left];
    }
    return least[chip->core_count][all];
}
