/* A lightswitch: a count under a semaphore, which stands in for a mutex. */
#include "lightswitch.h"

#include <stdlib.h>

struct lightswitch {
    sem_t *room;
    sem_t guard;
    int count;
};

struct lightswitch *lightswitch_create(sem_t *room)
{
    struct lightswitch *lightswitch = malloc(sizeof *lightswitch);
    if (!lightswitch)
        return NULL;
    *lightswitch = (struct lightswitch){.room = room};
    sem_init(&lightswitch->guard, 0, 1);
    return lightswitch;
}

void lightswitch_destroy(struct lightswitch *lightswitch)
{
    sem_destroy(&lightswitch->guard);
    free(lightswitch);
}

void lightswitch_enter(struct lightswitch *lightswitch)
{
    sem_wait(&lightswitch->guard);
    if (++lightswitch->count == 1)
        sem_wait(lightswitch->room);
    sem_post(&lightswitch->guard);
}

void lightswitch_leave(struct lightswitch *lightswitch)
{
    sem_wait(&lightswitch->guard);
    if (--lightswitch->count == 0)
        sem_post(lightswitch->room);
    sem_post(&lightswitch->guard);
}
