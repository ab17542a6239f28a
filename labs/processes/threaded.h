/* A parallel sum by threads. */
#ifndef THREADED_H
#define THREADED_H

#include "series.h"

/* Each worker is a thread from pthread_create. It sums its block, then calls add once, to add that
 * to a total that they all share. A mutex, or a semaphore from sem_init, keeps those calls from
 * overlapping, and guards any other plain variable that one thread changes while another may use
 * it. Returns the total, once pthread_join has ended every thread. The rules in series.h apply. */
long sum_by_threads(const struct series *series, int workers, adder *add);

#endif
