/* The dinner that a test lays, under any checker. */
#ifndef FORKS_H
#define FORKS_H

#include "dinner.h"

#include <stdio.h>

enum {
    MAX_SEATS = 260
};

static pthread_mutex_t forks[MAX_SEATS];
static struct dinner dinner;

static inline void lay_dinner(int count, void (*eat)(int seat))
{
    for (int i = 0; i < count; i++)
        pthread_mutex_init(&forks[i], NULL);
    dinner = (struct dinner){count, forks, eat};
}

/* A seat or a fork, counted on round the ring in either direction. */
static inline int ring(int number)
{
    return (number + dinner.count) % dinner.count;
}

/* It lasts until the next call. */
static inline const char *philosopher_name(int seat)
{
    static char name[24];
    snprintf(name, sizeof name, "philosopher %d", seat);
    return name;
}

#endif
