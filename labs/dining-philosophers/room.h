/* Prevents deadlock by limiting how many philosophers enter. The rules in dinner.h hold too. */
#ifndef ROOM_H
#define ROOM_H

#include "dinner.h"

struct room;

/* An empty room for dinner, which outlives it, or NULL if there is no memory. A program may have
 * many rooms, each with its own dinner. */
struct room *room_create(const struct dinner *dinner);

/* Frees the room, but not its dinner. No thread is using it. */
void room_destroy(struct room *room);

/* Eats one meal. Every philosopher takes its left fork first, and keeps it while it waits for the
 * right one. At most count - 1 of them reach for forks at once, and nobody is kept at the door
 * unless that many are inside. A philosopher who has to wait sleeps: it neither spins nor polls. */
void room_dine(struct room *room, int seat);

#endif
