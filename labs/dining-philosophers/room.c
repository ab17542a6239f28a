/* Task 2: a room that admits all philosophers but one. room.h says what each function must do.
 * A line such as `(void)room;` only quiets a warning: delete it once you use the name. */
#include "room.h"

#include <semaphore.h>
#include <stdlib.h>

struct room {
    const struct dinner *dinner;
    /* TODO(task 2): something that counts the free places. */
};

struct room *room_create(const struct dinner *dinner)
{
    /* TODO(task 2): allocate the room, and initialise every field. */
    (void)dinner;
    return NULL;
}

void room_destroy(struct room *room)
{
    /* TODO(task 2): undo all that room_create did. */
    (void)room;
}

void room_dine(struct room *room, int seat)
{
    /* TODO(task 2): wait for a place, take the left fork and then the right, eat, and leave. */
    (void)room;
    (void)seat;
}
