/* Both forks are only tried, and each seat has a nap of its own length. */
#include "polite.h"

#include <stdbool.h>
#include <time.h>

static bool try_both(pthread_mutex_t *first, pthread_mutex_t *second)
{
    if (pthread_mutex_trylock(first) != 0)
        return false;
    if (pthread_mutex_trylock(second) == 0)
        return true;
    pthread_mutex_unlock(first);
    return false;
}

void polite_dine(const struct dinner *dinner, int seat)
{
    pthread_mutex_t *left = &dinner->forks[seat];
    pthread_mutex_t *right = &dinner->forks[(seat + 1) % dinner->count];
    const struct timespec nap = {.tv_nsec = 20000L * (1 + seat % 1000)};
    while (!try_both(right, left))
        nanosleep(&nap, NULL);
    dinner->eat(seat);
    pthread_mutex_unlock(left);
    pthread_mutex_unlock(right);
}
