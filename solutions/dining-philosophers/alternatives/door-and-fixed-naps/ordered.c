/* Seat 0 alone takes its left fork first. That ranks the forks 0, count - 1, count - 2, ..., 1. */
#include "ordered.h"

void ordered_dine(const struct dinner *dinner, int seat)
{
    pthread_mutex_t *left = &dinner->forks[seat];
    pthread_mutex_t *right = &dinner->forks[(seat + 1) % dinner->count];
    pthread_mutex_lock(seat == 0 ? left : right);
    pthread_mutex_lock(seat == 0 ? right : left);
    dinner->eat(seat);
    pthread_mutex_unlock(left);
    pthread_mutex_unlock(right);
}
