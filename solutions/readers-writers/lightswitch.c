/* A lightswitch: a count under a mutex. */
#include "lightswitch.h"

#include <pthread.h>
#include <stdlib.h>

struct lightswitch {
    sem_t *room;
    pthread_mutex_t mutex; /* Guards count. */
    int count;
};

struct lightswitch *lightswitch_create(sem_t *room)
{
    struct lightswitch *lightswitch = malloc(sizeof *lightswitch);
    if (!lightswitch)
        return NULL;
    *lightswitch = (struct lightswitch){.room = room};
    pthread_mutex_init(&lightswitch->mutex, NULL);
    return lightswitch;
}

void lightswitch_destroy(struct lightswitch *lightswitch)
{
    pthread_mutex_destroy(&lightswitch->mutex);
    free(lightswitch);
}

/* The first thread sleeps with the mutex held, so that the rest of its group wait behind it. That
 * cannot deadlock: whoever has the room is not in this group, and frees it without this mutex. */
void lightswitch_enter(struct lightswitch *lightswitch)
{
    pthread_mutex_lock(&lightswitch->mutex);
    if (++lightswitch->count == 1)
        sem_wait(lightswitch->room);
    pthread_mutex_unlock(&lightswitch->mutex);
}

void lightswitch_leave(struct lightswitch *lightswitch)
{
    pthread_mutex_lock(&lightswitch->mutex);
    if (--lightswitch->count == 0)
        sem_post(lightswitch->room);
    pthread_mutex_unlock(&lightswitch->mutex);
}
