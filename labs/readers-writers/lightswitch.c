/* Task 1: a lightswitch. lightswitch.h says what each function must do.
 * A line such as `(void)room;` only quiets a warning: delete it once you use the name. */
#include "lightswitch.h"

#include <pthread.h>
#include <stdlib.h>

struct lightswitch {
    sem_t *room;
    /* TODO(task 1): a count of the threads inside, and something to guard it. */
};

struct lightswitch *lightswitch_create(sem_t *room)
{
    /* TODO(task 1): allocate the switch, and initialise every field. */
    (void)room;
    return NULL;
}

void lightswitch_destroy(struct lightswitch *lightswitch)
{
    /* TODO(task 1): undo all that lightswitch_create did. */
    (void)lightswitch;
}

void lightswitch_enter(struct lightswitch *lightswitch)
{
    /* TODO(task 1): count this thread in. The first one takes the room. */
    (void)lightswitch;
}

void lightswitch_leave(struct lightswitch *lightswitch)
{
    /* TODO(task 1): count this thread out. The last one frees the room. */
    (void)lightswitch;
}
