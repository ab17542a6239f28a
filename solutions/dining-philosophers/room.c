/* A circle of waits needs every philosopher in it, so keeping one outside is enough to break it. */
#include "room.h"

#include <semaphore.h>
#include <stdlib.h>

struct room {
    const struct dinner *dinner;
    sem_t places;
};

struct room *room_create(const struct dinner *dinner)
{
    struct room *room = malloc(sizeof *room);
    if (!room)
        return NULL;
    room->dinner = dinner;
    sem_init(&room->places, 0, (unsigned)dinner->count - 1);
    return room;
}

void room_destroy(struct room *room)
{
    sem_destroy(&room->places);
    free(room);
}

void room_dine(struct room *room, int seat)
{
    const struct dinner *dinner = room->dinner;
    pthread_mutex_t *left = &dinner->forks[seat];
    pthread_mutex_t *right = &dinner->forks[(seat + 1) % dinner->count];

    /* The place comes first: with a fork in hand, the one at the door would close the circle. */
    sem_wait(&room->places);
    pthread_mutex_lock(left);
    pthread_mutex_lock(right);
    dinner->eat(seat);
    pthread_mutex_unlock(right);
    pthread_mutex_unlock(left);
    sem_post(&room->places);
}
