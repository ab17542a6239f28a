/* Checking an answer of cheapest_placement against the least energy, which the caller knows. */
#ifndef SEARCHES_H
#define SEARCHES_H

#include "labkit_helpers.h"
#include "placement.h"

struct problem {
    const struct chip *chip;
    double deadline;
    int count;
    double work[MOST_TASKS];
};

/* rate gives a placement's energy, as placement_joules should. */
static inline void check_search(const struct problem *problem, double least,
                                double (*rate)(const struct chip *, const double *, int,
                                               const int *, double))
{
    int *core_of = poisoned_array(problem->count, sizeof *core_of);
    const double got = cheapest_placement(problem->chip, problem->work, problem->count,
                                          problem->deadline, core_of);
    CHECK_NEAR("the least energy", got, least,
               isinf(least)  ? "No placement is on time."
               : isinf(got)  ? "Some placement is on time. Does your search reach every one, and "
                               "does the least so far start at INFINITY?"
               : got > least ? "A cheaper placement is on time. Does your search reach every one? "
                               "The best core for a task depends on where all the others go."
                             : "No placement is that cheap. Does the test placement_energy pass?");
    if (isinf(least)) {
        free(core_of);
        return;
    }

    for (int task = 0; task < problem->count; task++)
        CHECK(core_of[task] >= 0 && core_of[task] < problem->chip->core_count,
              "The energy is right, but core_of[%d] is %d, which %s.", task, core_of[task],
              core_of[task] == POISON_INT ? "it was before the call" : "is no core of this chip");
    const double placed =
        rate(problem->chip, problem->work, problem->count, core_of, problem->deadline);
    CHECK_NEAR("the energy of the placement in core_of", placed, least,
               "The energy that you return is right, but belongs to another placement. Keep a copy "
               "of the best one.");
    free(core_of);
}

#endif
