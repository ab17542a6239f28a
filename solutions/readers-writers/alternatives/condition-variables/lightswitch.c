/* A lightswitch that never sleeps on the room with its mutex held. One thread fetches the token,
 * and the others wait on a condition variable. */
#include "lightswitch.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct lightswitch {
    sem_t *room;
    pthread_mutex_t mutex;
    pthread_cond_t lit;
    int members; /* Inside or waiting. */
    bool holds_room;
};

struct lightswitch *lightswitch_create(sem_t *room)
{
    struct lightswitch *lightswitch = malloc(sizeof *lightswitch);
    if (lightswitch)
        *lightswitch = (struct lightswitch){
            .room = room, .mutex = PTHREAD_MUTEX_INITIALIZER, .lit = PTHREAD_COND_INITIALIZER};
    return lightswitch;
}

void lightswitch_destroy(struct lightswitch *lightswitch)
{
    pthread_cond_destroy(&lightswitch->lit);
    pthread_mutex_destroy(&lightswitch->mutex);
    free(lightswitch);
}

void lightswitch_enter(struct lightswitch *lightswitch)
{
    pthread_mutex_lock(&lightswitch->mutex);
    if (lightswitch->members++ == 0) {
        pthread_mutex_unlock(&lightswitch->mutex);
        sem_wait(lightswitch->room);
        pthread_mutex_lock(&lightswitch->mutex);
        lightswitch->holds_room = true;
        pthread_cond_broadcast(&lightswitch->lit);
    }
    while (!lightswitch->holds_room)
        pthread_cond_wait(&lightswitch->lit, &lightswitch->mutex);
    pthread_mutex_unlock(&lightswitch->mutex);
}

void lightswitch_leave(struct lightswitch *lightswitch)
{
    pthread_mutex_lock(&lightswitch->mutex);
    const bool last = --lightswitch->members == 0;
    lightswitch->holds_room = !last;
    pthread_mutex_unlock(&lightswitch->mutex);
    if (last)
        sem_post(lightswitch->room);
}
