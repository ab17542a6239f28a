/* The course's time zone. */
#ifndef LABKIT_TIME_ZONE_H
#define LABKIT_TIME_ZONE_H

#include "grader/base/alloc.h"

#include <time.h>

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR
};

/* Makes that zone this program's own. False if the machine knows no such zone. */
bool time_zone_use(const char *name);

/* How often the clocks show a time, which is given as if it were UTC: 0, 1 or 2. Even for 0, it
 * gives a first and a last instant. */
int time_zone_find_instants(time_t shown, time_t *first, time_t *last);

/* The same time on the clock, that many days on. */
time_t time_zone_days_later(time_t instant, long days);

/* Adds "2026-10-31 22:00 EDT". */
void time_zone_add_instant(struct text *text, time_t instant);

#endif
