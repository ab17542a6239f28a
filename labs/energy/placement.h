/* Task 3: placing tasks on the cores of a chip.
 *
 * There are count tasks (0 to MOST_TASKS), in any order, and task i has work[i] to do. A task runs
 * whole on one core, and the tasks of one core run one after another. All share one deadline. Each
 * core keeps to one level: the cheapest for its own total of work. No core is ever switched off,
 * so one with no task idles from time 0 to the deadline. */
#ifndef PLACEMENT_H
#define PLACEMENT_H

#include "deadline.h"

enum {
    MOST_TASKS = 8
};

/* The energy that the chip uses until the deadline, with task i on chip->cores[core_of[i]].
 * INFINITY if any core is late. */
double placement_joules(const struct chip *chip, const double *work, int count, const int *core_of,
                        double deadline);

/* Finds a placement with the least placement_joules, writes it to core_of[0] to
 * core_of[count - 1], and returns that energy. Of placements that tie, any will do. If every
 * placement is late, returns INFINITY, and those count entries may hold anything. */
double cheapest_placement(const struct chip *chip, const double *work, int count, double deadline,
                          int *core_of);

#endif
