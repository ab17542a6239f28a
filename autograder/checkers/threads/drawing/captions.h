/* The words of a picture's events. */
#ifndef LABKIT_CAPTIONS_H
#define LABKIT_CAPTIONS_H

#include "checkers/threads/model/model.h"
#include "lib/trace.h"

/* What a step acts on: an object, an atomic variable, or neither. */
struct target {
    const struct object *object;
    const void *variable;
};

/* Each fills in the label and the detail. Their words last until the next call. */

/* For a row of the table of events. */
void captions_row(struct trace_event *event, const struct event *row, struct target target);

/* For a thread that is asleep, and for the end of that sleep. */
void captions_wait(struct trace_event *event, const struct thread *thread);
void captions_waking(struct trace_event *event, enum wait_kind wait, enum wake_cause cause);

/* The thread that must act before this one can go on, or NULL if it is no one in particular. */
const struct thread *captions_blocker(const struct thread *thread);

#endif
