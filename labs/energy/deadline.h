/* Task 2: choosing a level for a job with a deadline.
 *
 * The core starts at time 0, runs the whole job at one level, and then idles until the deadline.
 * Becoming idle takes no time and no energy. The deadline is in seconds, and is positive. */
#ifndef DEADLINE_H
#define DEADLINE_H

#include "power.h"

#include <stdbool.h>

enum {
    NO_LEVEL = -1
};

enum strategy {
    RACE,    /* The fastest level. */
    CRAWL,   /* The slowest level that is on time. */
    CHEAPEST /* The level with the least window_joules. Of levels that tie, any will do. */
};

/* A job that ends exactly at the deadline is on time. Use this: it allows for rounding. */
static inline bool on_time(double seconds, double deadline)
{
    return seconds <= deadline * (1 + 1e-9);
}

/* The energy that the core uses from time 0 to the deadline, or INFINITY if the job is late. */
double window_joules(const struct core *core, int level, double work, double deadline);

/* The level that the strategy takes, or NO_LEVEL if the job is late at every level. */
int choose_level(const struct core *core, enum strategy strategy, double work, double deadline);

#endif
