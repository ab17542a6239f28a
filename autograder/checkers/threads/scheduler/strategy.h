/* Every choice in a schedule. Each follows from the plan's seed, or from its choices. */
#ifndef LABKIT_STRATEGY_H
#define LABKIT_STRATEGY_H

#include "checkers/threads/model/model.h"

void strategy_start(void);

/* The thread to run next; at least one is runnable. It may also wake a sleeping thread early. The
 * choice is added to the record's choices. */
struct thread *strategy_choose(void);

/* A number below limit, for a choice other than who runs. */
uint32_t strategy_chance(uint32_t limit);

/* How many stores the running thread's atomic goes back by, of the `count` that it may miss. */
size_t strategy_staleness(size_t count);

/* Whether the threads are taking one step each, round robin, as if on cores of equal speed. */
bool strategy_in_lockstep(void);

/* Chooses at random from now on. */
void strategy_break_lockstep(void);

#endif
