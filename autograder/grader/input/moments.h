/* Dates and times as people type them, and the course's time zone. */
#ifndef LABKIT_MOMENTS_H
#define LABKIT_MOMENTS_H

#include "lib/text.h"

#include <time.h>

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    DAY = 24 * HOUR
};

/* What was typed. Without an offset, it is on the course's clocks. */
struct moment {
    int year;
    int month;
    int day;
    int hour;
    int minute;
    int second;
    int offset; /* Seconds east of UTC. */
    bool has_time;
    bool has_seconds;
    bool has_offset;
};

/* Returns NULL, or why the text cannot be read, to follow "it". A date that can be read in two ways
 * is refused. */
const char *moment_read(const char *typed, struct moment *moment);

/* Adds it in a form that moment_read takes. */
void moment_add(struct text *text, const struct moment *moment);

/* As a deadline, a day or a minute lasts to its final second. */
struct moment moment_as_deadline(struct moment moment);

/* Makes that zone this program's own. False if the machine knows no such zone. */
bool moments_use_zone(const char *name);

/* Returns NULL, or why the zone's clocks do not show that time exactly once. Even then it gives an
 * instant: the earlier of two. */
const char *moment_resolve(const struct moment *moment, time_t *instant);

/* The same time on the clock, that many days on. */
time_t moments_days_later(time_t instant, long days);

/* Adds "2026-10-31 22:00 EDT". */
void moments_add_instant(struct text *text, time_t instant);

#endif
