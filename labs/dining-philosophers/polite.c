/* Task 4. This file is complete, and cannot deadlock. polite.h says what it must do. */
#include "polite.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    NAP_MICROSECONDS = 100
};

void polite_dine(const struct dinner *dinner, int seat)
{
    pthread_mutex_t *left = &dinner->forks[seat];
    pthread_mutex_t *right = &dinner->forks[(seat + 1) % dinner->count];

    /* TODO(task 4): watch this loop livelock, then repair it. */
    for (;;) {
        pthread_mutex_lock(left);
        if (pthread_mutex_trylock(right) == 0)
            break;
        pthread_mutex_unlock(left);
        usleep(NAP_MICROSECONDS);
    }
    dinner->eat(seat);
    pthread_mutex_unlock(right);
    pthread_mutex_unlock(left);
}
