/* A failing schedule as a table, with a column for each thread and time running down. */
#ifndef LABKIT_TIMELINE_H
#define LABKIT_TIMELINE_H

#include "checkers/threads/model/record.h"

/* Adds nothing if only one thread has anything to show. */
void timeline_write(struct text *text, const struct record *record, bool is_program);

#endif
