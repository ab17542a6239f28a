/* Placing tasks on the cores of a chip. */
#include "placement.h"

#include <math.h>

double placement_joules(const struct chip *chip, const double *work, int count, const int *core_of,
                        double deadline)
{
    double loads[MOST_CORES] = {0};
    for (int task = 0; task < count; task++)
        loads[core_of[task]] += work[task];

    double joules = 0;
    for (int i = 0; i < chip->core_count; i++) {
        const int level = choose_level(chip->cores[i], CHEAPEST, loads[i], deadline);
        if (level == NO_LEVEL)
            return INFINITY;
        joules += window_joules(chip->cores[i], level, loads[i], deadline);
    }
    return joules;
}

/* Counts up like an odometer with a wheel for each task. Returns false once it has gone round. */
static bool next_placement(int *core_of, int count, int core_count)
{
    for (int task = 0; task < count; task++) {
        if (++core_of[task] < core_count)
            return true;
        core_of[task] = 0;
    }
    return false;
}

/* What a task costs on a core depends on what else is there, so no task can be placed by itself. */
double cheapest_placement(const struct chip *chip, const double *work, int count, double deadline,
                          int *core_of)
{
    int trial[MOST_TASKS] = {0};
    double least = INFINITY;
    do {
        const double joules = placement_joules(chip, work, count, trial, deadline);
        if (joules < least) {
            least = joules;
            for (int task = 0; task < count; task++)
                core_of[task] = trial[task];
        }
    } while (next_placement(trial, count, chip->core_count));
    return least;
}
