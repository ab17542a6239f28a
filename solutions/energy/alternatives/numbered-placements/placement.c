/* Placing tasks on the cores of a chip: each placement is a number in base core_count. */
#include "placement.h"

#include <math.h>

double placement_joules(const struct chip *chip, const double *work, int count, const int *core_of,
                        double deadline)
{
    double load[MOST_CORES] = {0};
    for (int i = 0; i < count; i++)
        load[core_of[i]] += work[i];
    double joules = 0;
    for (int c = 0; c < chip->core_count; c++) {
        int level = choose_level(chip->cores[c], CHEAPEST, load[c], deadline);
        if (level == NO_LEVEL)
            return INFINITY;
        joules += window_joules(chip->cores[c], level, load[c], deadline);
    }
    return joules;
}

static void decode(int code, int base, int count, int *core_of)
{
    for (int i = 0; i < count; i++) {
        core_of[i] = code % base;
        code /= base;
    }
}

double cheapest_placement(const struct chip *chip, const double *work, int count, double deadline,
                          int *core_of)
{
    int codes = 1;
    for (int i = 0; i < count; i++)
        codes *= chip->core_count;
    double least = INFINITY;
    int best = 0;
    for (int code = 0; code < codes; code++) {
        decode(code, chip->core_count, count, core_of);
        double joules = placement_joules(chip, work, count, core_of, deadline);
        if (joules < least) {
            least = joules;
            best = code;
        }
    }
    decode(best, chip->core_count, count, core_of);
    return least;
}
