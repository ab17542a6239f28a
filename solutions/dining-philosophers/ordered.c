/* Forks are ranked by number. A philosopher waits only for a fork of a higher number than any that
 * it holds, so a chain of waits always climbs, and can never come back to where it began. */
#include "ordered.h"

void ordered_dine(const struct dinner *dinner, int seat)
{
    const int left = seat;
    const int right = (seat + 1) % dinner->count;
    const int first = left < right ? left : right;
    const int second = left < right ? right : left;

    pthread_mutex_lock(&dinner->forks[first]);
    pthread_mutex_lock(&dinner->forks[second]);
    dinner->eat(seat);
    pthread_mutex_unlock(&dinner->forks[second]);
    pthread_mutex_unlock(&dinner->forks[first]);
}
