/* The stacks on which the program's threads run, one at a time. */
#ifndef LABKIT_CONTEXT_H
#define LABKIT_CONTEXT_H

#include "record.h"

/* Thread n has context n. One of the first few that asks for a larger stack has FIRST_LARGE + n. */
enum {
    STACK_BYTES = 8 << 20,
    LARGE_STACK_BYTES = 1 << 30,
    LARGE_STACKS = 64,
    FIRST_LARGE = MAX_THREADS,
    CONTEXT_HOME = FIRST_LARGE + LARGE_STACKS,
    NO_STACK = MAX_THREADS
};

/* The lowest address of all the stacks. */
extern char *context_stacks;

void context_prepare(bool real_threads);

/* The next switch to this context calls entry, which never returns, on a clean stack. All
 * contexts have the same entry. */
void context_restart(uint32_t index, void (*entry)(void));

/* For a debugger, and only on real threads. */
void context_name(uint32_t index, const char *name);

/* Returns when something switches back to `from`. */
void context_switch(uint32_t from, uint32_t to);

/* What a step costs, in steps of a fiber. */
uint64_t context_step_cost(void);

/* The number of the thread on whose stack the address is, or NO_STACK. */
static inline uint32_t context_stack_owner(const void *address)
{
    const uintptr_t usual = (uintptr_t)MAX_THREADS * STACK_BYTES;
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)context_stacks;
    if (offset >= usual + (uintptr_t)LARGE_STACKS * LARGE_STACK_BYTES)
        return NO_STACK;
    return (uint32_t)(offset < usual ? offset / STACK_BYTES : (offset - usual) / LARGE_STACK_BYTES);
}

#endif
