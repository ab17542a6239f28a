/* Draws a schedule while it runs, with a lane for each thread. The rows of the table of events
 * become the picture's events, and the calls here add what only a picture shows. Call them only
 * while model.is_drawn. None changes the model, so a schedule runs the same with a picture. */
#ifndef LABKIT_LANES_H
#define LABKIT_LANES_H

#include "captions.h"

/* Starts the picture afresh, and sets model.is_drawn. */
void lanes_restart(const char *subject);

/* Draws what is left, and clears model.is_drawn. */
void lanes_close(void);

/* The running thread is about to let the scheduler choose. */
void lanes_yield(void);

/* Says what its current step acts on. */
void lanes_aim(struct target target);

/* Adds an event to the running thread's lane, and returns its number. The first is at the thread's
 * latest call unless it has a `code`. The second takes the place of the current step's row. */
uint64_t lanes_add(struct trace_event event);
uint64_t lanes_amend(struct trace_event event);

/* It has just taken the lock, or let it go. */
void lanes_hold(const struct object *lock);
void lanes_release(const struct object *lock);

/* It has started that thread, which begins at `code`; has joined it; or holds it up. */
void lanes_start(const struct thread *thread, uintptr_t code);
void lanes_join(const struct thread *thread);
void lanes_suspend(const struct thread *thread);

/* Puts an event that has no `code` at the thread's latest call, unless the test made that. */
struct trace_event lanes_at_call(const struct thread *thread, struct trace_event event);

/* Adds an event to another thread's lane. */
uint64_t lanes_add_to(const struct thread *thread, struct trace_event event);

/* The number of the event after which the thread ran, when the table had that many rows. */
uint64_t lanes_event_before(uint32_t thread, uint32_t row_count);

#endif
