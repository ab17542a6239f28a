/* A failing schedule as a table, with a column for each thread and time running down. */
#ifndef LABKIT_TIMELINE_H
#define LABKIT_TIMELINE_H

#include "sites.h"

void timeline_add_sites(struct sites *sites, const struct record *record);

/* Adds nothing if only one thread has anything to show. */
void timeline_write(struct text *text, const struct sites *sites, const struct record *record);

#endif
