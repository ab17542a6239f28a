/* Even forks rank before odd ones. On an odd ring the last seat has two even forks, and its left
 * one ranks before fork 0. */
#include "ordered.h"

void ordered_dine(const struct dinner *dinner, int seat)
{
    pthread_mutex_t *mine[] = {&dinner->forks[seat], &dinner->forks[(seat + 1) % dinner->count]};
    pthread_mutex_lock(mine[seat % 2]);
    pthread_mutex_lock(mine[1 - seat % 2]);
    dinner->eat(seat);
    pthread_mutex_unlock(mine[0]);
    pthread_mutex_unlock(mine[1]);
}
