/* A lightswitch lets a group of threads hold one semaphore, the room, between them: the first in
 * takes its token, and the last out gives it back. Any number of threads may enter and leave at
 * once. A thread that has to wait sleeps: it neither spins nor polls. Do not use pthread_rwlock.
 * No signal handler interrupts a call. */
#ifndef LIGHTSWITCH_H
#define LIGHTSWITCH_H

#include <semaphore.h>

struct lightswitch;

/* A switch with nobody inside, or NULL if there is no memory. room has one token while it is free.
 * It belongs to the caller, and other threads and other switches may take it too. A program may
 * have many switches. */
struct lightswitch *lightswitch_create(sem_t *room);

/* Frees the switch, but not its room. No thread is using it. */
void lightswitch_destroy(struct lightswitch *lightswitch);

/* Joins the group, and returns once the group holds the room. If the group holds the room already,
 * this call does not wait for any thread to leave. */
void lightswitch_enter(struct lightswitch *lightswitch);

/* Leaves the group, which this thread entered. The last to leave, who need not have been the first
 * to enter, frees the room. */
void lightswitch_leave(struct lightswitch *lightswitch);

#endif
