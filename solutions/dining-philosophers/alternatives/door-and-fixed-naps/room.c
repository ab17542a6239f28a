/* The door is a counter, a mutex and a condition variable. It counts only those who are still
 * reaching: a philosopher with both forks waits for nothing, so it is part of no circle. */
#include "room.h"

#include <stdlib.h>

struct room {
    const struct dinner *dinner;
    pthread_mutex_t mutex;
    pthread_cond_t has_place;
    int reaching;
};

struct room *room_create(const struct dinner *dinner)
{
    struct room *room = calloc(1, sizeof *room);
    if (!room)
        return NULL;
    room->dinner = dinner;
    pthread_mutex_init(&room->mutex, NULL);
    pthread_cond_init(&room->has_place, NULL);
    return room;
}

void room_destroy(struct room *room)
{
    pthread_cond_destroy(&room->has_place);
    pthread_mutex_destroy(&room->mutex);
    free(room);
}

static void start_reaching(struct room *room)
{
    pthread_mutex_lock(&room->mutex);
    while (room->reaching == room->dinner->count - 1)
        pthread_cond_wait(&room->has_place, &room->mutex);
    room->reaching++;
    pthread_mutex_unlock(&room->mutex);
}

static void stop_reaching(struct room *room)
{
    pthread_mutex_lock(&room->mutex);
    room->reaching--;
    pthread_mutex_unlock(&room->mutex);
    pthread_cond_signal(&room->has_place);
}

void room_dine(struct room *room, int seat)
{
    const struct dinner *dinner = room->dinner;
    const int right = (seat + 1) % dinner->count;
    start_reaching(room);
    pthread_mutex_lock(&dinner->forks[seat]);
    pthread_mutex_lock(&dinner->forks[right]);
    stop_reaching(room);
    dinner->eat(seat);
    pthread_mutex_unlock(&dinner->forks[seat]);
    pthread_mutex_unlock(&dinner->forks[right]);
}
