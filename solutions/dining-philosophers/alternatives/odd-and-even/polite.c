/* No naps at all. Odd seats start on the right, which breaks the symmetry, and whoever backs off
 * sleeps with empty hands until the fork that it missed is free. */
#include "polite.h"

void polite_dine(const struct dinner *dinner, int seat)
{
    pthread_mutex_t *mine[] = {&dinner->forks[seat], &dinner->forks[(seat + 1) % dinner->count]};
    pthread_mutex_t *first = mine[seat % 2];
    pthread_mutex_t *second = mine[1 - seat % 2];

    pthread_mutex_lock(first);
    while (pthread_mutex_trylock(second) != 0) {
        pthread_mutex_unlock(first);
        pthread_mutex_lock(second);
        pthread_mutex_unlock(second);
        pthread_mutex_lock(first);
    }
    dinner->eat(seat);
    pthread_mutex_unlock(first);
    pthread_mutex_unlock(second);
}
