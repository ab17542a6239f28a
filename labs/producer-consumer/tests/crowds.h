/* Many threads that wait in one queue. */
#ifndef CROWDS_H
#define CROWDS_H

#include "calls.h"
#include "checkers/threads/schedules.h"

enum {
    CROWD_SCHEDULE = 20,
    CROWD_STEPS = 4000000 /* Enough to wake them all for every item. */
};

/* How many threads should wait: a crowd in that schedule, and `few` in the rest. */
static inline int sleeper_count(int few, uint64_t schedule)
{
    if (schedules_number() != schedule)
        return few;
    schedules_allow_steps(CROWD_STEPS);
    return schedules_crowd();
}

#endif
