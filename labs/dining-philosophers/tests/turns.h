/* A dinner for Helgrind, at which the philosophers take turns by means that it cannot see. */
#ifndef TURNS_H
#define TURNS_H

#include "checkers/threads/actors.h"
#include "forks.h"

static inline void eat_nothing(int seat)
{
    (void)seat;
}

/* Runs body for each seat in turn, on a thread of its own. Its argument points to the seat. */
static inline void take_turns(void (*body)(void *))
{
    const int count = dinner.count;
    int seats[MAX_SEATS];
    struct actor *actors[MAX_SEATS];
    for (int seat = 0; seat < count; seat++) {
        seats[seat] = seat;
        actors[seat] = actor_start(philosopher_name(seat), body, &seats[seat]);
        actors_settle();
    }
    for (int seat = 0; seat < count; seat++)
        actor_join(actors[seat]);
}

#endif
