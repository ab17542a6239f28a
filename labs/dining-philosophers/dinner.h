/* The dinner of tasks 1, 2 and 4. Philosophers sit in a ring, each on a thread of its own, and a
 * fork lies between each two. A fork is a mutex: to hold it is to have locked it.
 *
 * Each task has a function that eats one meal for one seat. These rules hold for all three:
 *   - It calls eat(seat) once, holding that seat's two forks and no other, and returns with both
 *     put down.
 *   - Any or all of the seats may call it at once, and again and again. Every call ends.
 *   - A philosopher whose forks are both free gets to eat, however long the others eat or wait.
 *     The only exception is the limit in room.h. */
#ifndef DINNER_H
#define DINNER_H

#include <pthread.h>

/* The caller sets all of this up, and may itself hold a fork for a while. No signal handler
 * interrupts a meal. */
struct dinner {
    int count; /* Of seats and of forks, both numbered from 0. At least 2. */

    /* forks[seat] lies to a seat's left, and forks[(seat + 1) % count] to its right. */
    pthread_mutex_t *forks;

    void (*eat)(int seat);
};

#endif
