/* Philosophers who back off for the same time meet again in the same way. Naps of random length
 * pull them apart, so that one comes back while its neighbours are still away. */
#include "polite.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_NAP_MICROSECONDS = 200
};

void polite_dine(const struct dinner *dinner, int seat)
{
    pthread_mutex_t *left = &dinner->forks[seat];
    pthread_mutex_t *right = &dinner->forks[(seat + 1) % dinner->count];

    /* With the same seed, all would draw the same naps. */
    unsigned seed = (unsigned)seat;
    for (;;) {
        pthread_mutex_lock(left);
        if (pthread_mutex_trylock(right) == 0)
            break;
        pthread_mutex_unlock(left);
        usleep((unsigned)rand_r(&seed) % LONGEST_NAP_MICROSECONDS);
    }
    dinner->eat(seat);
    pthread_mutex_unlock(right);
    pthread_mutex_unlock(left);
}
