/* Placing tasks on the cores of a chip. */
#include "placement.h"

#include <math.h>

double placement_joules(const struct chip *chip, const double *work, int count, const int *core_of,
                        double deadline)
{
    /* TODO(task 3): add up each core's work, then use task 2. */
    (void)chip, (void)work, (void)count, (void)core_of, (void)deadline;
    return 0;
}

double cheapest_placement(const struct chip *chip, const double *work, int count, double deadline,
                          int *core_of)
{
    /* TODO(task 3): search the placements, and keep the best. */
    (void)chip, (void)work, (void)count, (void)deadline, (void)core_of;
    return 0;
}
