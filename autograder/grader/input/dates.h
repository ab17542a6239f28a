/* Dates and times as people type them. */
#ifndef LABKIT_DATES_H
#define LABKIT_DATES_H

#include "time_zone.h"

/* What was typed. Without an offset, it is on the course's clocks. */
struct date {
    struct tm fields;
    long offset; /* Seconds east of UTC. */
    bool has_time;
    bool has_seconds;
    bool has_offset;
};

/* Returns NULL, or why the text cannot be read, to follow "it". A date that can be read in two ways
 * is refused. */
const char *date_read(const char *typed, struct date *date);

/* The same, but also as Moodle writes a date in other languages. That needs a weekday, and every
 * name from one language: "listopada" is November in Polish, but October in Croatian. */
const char *date_read_any_language(const char *typed, struct date *date);

/* Adds it in a form that date_read takes. */
void date_add(struct text *text, const struct date *date);

/* Returns NULL, or why the zone's clocks do not show that time exactly once. Even then it gives an
 * instant: the earlier of two. */
const char *date_resolve(const struct date *date, time_t *instant);

/* Reads and resolves a deadline, whose day or minute lasts to its final second. */
const char *date_read_deadline(const char *typed, time_t *instant);

#endif
