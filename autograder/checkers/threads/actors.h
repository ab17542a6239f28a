/* Named threads for a test to script: start some, let them run until they are all waiting, then
 * look at who got how far. The calls add no ordering between actors that could hide a race.
 * Only the test's own thread may make them. */
#ifndef LABKIT_ACTORS_H
#define LABKIT_ACTORS_H

#include <stdbool.h>

struct actor;

/* Starts a thread that calls body(argument). Messages know it by name, of up to 15 characters. */
struct actor *actor_start(const char *name, void (*body)(void *), void *argument);

/* Lets every other thread run, the student's own too, until each has ended, sleeps until it is
 * woken, or is plainly waiting in a loop. */
void actors_settle(void);

/* Whether the actor's body has returned. If so, the test may read what it wrote. */
bool actor_done(struct actor *actor);

/* Waits until the actor is done. If it never can be, the test fails and says where it is stuck. */
void actor_join(struct actor *actor);

#endif
