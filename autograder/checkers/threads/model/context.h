/* The stacks on which the program's threads run, one at a time. */
#ifndef LABKIT_CONTEXT_H
#define LABKIT_CONTEXT_H

#include "record.h"

enum {
    CONTEXT_HOME = MAX_THREADS,
    STACK_BYTES = 8 << 20
};

void context_prepare(bool real_threads);

/* The next switch to this context calls entry, which never returns, on a clean stack. All
 * contexts have the same entry. */
void context_restart(uint32_t index, void (*entry)(void));

/* Returns when something switches back to `from`. */
void context_switch(uint32_t from, uint32_t to);

/* What a step costs, in steps of a fiber. */
uint64_t context_step_cost(void);

/* The lowest address of the context's stack. */
const char *context_stack(uint32_t context);

#endif
