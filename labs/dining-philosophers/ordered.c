/* Task 1. This file is complete, but it can deadlock. ordered.h says what it must do. */
#include "ordered.h"

void ordered_dine(const struct dinner *dinner, int seat)
{
    const int left = seat;
    const int right = (seat + 1) % dinner->count;

    /* TODO(task 1): watch this deadlock, then fix it by changing which fork is taken first. */
    pthread_mutex_lock(&dinner->forks[left]);
    pthread_mutex_lock(&dinner->forks[right]);
    dinner->eat(seat);
    pthread_mutex_unlock(&dinner->forks[right]);
    pthread_mutex_unlock(&dinner->forks[left]);
}
