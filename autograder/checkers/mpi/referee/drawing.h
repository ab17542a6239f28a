/* Turns the log into a picture's events, round by round. Within a round come the ranks' calls, in
 * rows, then the messages as they leave, and then as they arrive. */
#ifndef LABKIT_MPI_DRAWING_H
#define LABKIT_MPI_DRAWING_H

#include "lib/trace.h"
#include "rounds.h"

/* Replaces the picture with an empty one, and rewinds the log. */
void drawing_start(const char *subject);

/* Draws rounds until at most so many steps of the log are ahead, or none is left to draw. */
void drawing_add_rounds(size_t ahead);

/* Gives the event its time, in the present row. Returns its number. */
uint64_t drawing_add(struct trace_event event);
void drawing_next_row(void);

/* For a rank that waits in the referee now: what for, with the rank that could end it as `peer`.
 * Its label is "wait for 1", or with `names_call` "Recv from 1". For any other rank, the event is
 * an empty TRACE_STEP. */
struct trace_event drawing_present_wait(const struct rank *rank, bool names_call);

/* Whether the last event of its lane says that it waits. */
bool drawing_shows_wait(const struct rank *rank);

#endif
