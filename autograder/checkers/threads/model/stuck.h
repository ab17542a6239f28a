/* What to do when threads stop getting anywhere: wake a test that waits for just that, or say why.
 */
#ifndef LABKIT_STUCK_H
#define LABKIT_STUCK_H

#include "model.h"

/* The test's thread if it is in actors_settle, or NULL. */
struct thread *stuck_settling_thread(void);

/* No thread can run. Returns only if that wakes a test from actors_settle. */
void stuck_all_asleep(void);

/* Called every few steps, to see whether all that still runs is going round in loops. */
void stuck_look_for_loops(void);

/* Waits as actors_settle does. With must_sleep, a thread that waits in a loop is a fault. */
void stuck_settle(bool must_sleep);

#endif
