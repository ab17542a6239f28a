/* Every choice in a schedule. Each follows from the plan's seed, or from its script. */
#ifndef LABKIT_STRATEGY_H
#define LABKIT_STRATEGY_H

#include "model.h"

void strategy_start(void);

/* The thread to run next; at least one is runnable. It may also wake a sleeper early. The choice is
 * added to the record's script. */
struct thread *strategy_choose(void);

/* A number below limit, for a choice other than who runs. */
uint32_t strategy_chance(uint32_t limit);

/* Which of count waiters, in the order they were started, a signal wakes. */
uint32_t strategy_waiter(uint32_t count);

/* See schedules_favour_earlier. */
void strategy_favour_earlier(bool on);

/* While this is on, the thread whose `elapsed` is least goes next, so the run is one on cores of
 * equal speed, a core for each thread. */
void strategy_keep_time(bool on);
bool strategy_keeps_time(void);

/* Whether the threads are taking one step each in turn, as if on cores of equal speed. */
bool strategy_in_lockstep(void);

/* Chooses at random from now on. */
void strategy_break_lockstep(void);

#endif
