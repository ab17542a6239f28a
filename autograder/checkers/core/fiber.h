/* Functions with stacks of their own, which run one at a time and switch cooperatively. A
 * switch uses _setjmp and _longjmp, which unlike swapcontext make no system call. */
#ifndef LABKIT_FIBER_H
#define LABKIT_FIBER_H

#include "shadow.h"

#include <semaphore.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}, and never moves. One that is never made stands for the process's own stack. */
struct fiber {
    char *stack; /* NULL until it is made. */
    char *stack_end;
    char *paused_at; /* How far down its stack was in use when fiber_switch last left it. */
    void (*entry)(void);
    bool restarts;
    jmp_buf start;
    jmp_buf resume;
    sem_t resumed; /* A real thread waits on this while it does not run. */
};

/* Makes every fiber a real thread. That is slower, but each then has its own thread-local
 * variables, and a debugger can see it. Call it first, from `home`. */
void fibers_use_threads(struct fiber *home);

/* `number` counts the fibers, from 0 to at most 1,023. Part of the stack becomes a guard. */
void fiber_make(struct fiber *fiber, char *stack, size_t size, size_t number);

/* The next switch to the fiber calls entry, which never returns, at the bottom of its stack. */
static inline void fiber_restart(struct fiber *fiber, void (*entry)(void))
{
    /* Frames that never returned have left their gaps marked. */
    if (fiber->paused_at)
        shadow_clear((uintptr_t)fiber->paused_at, (uintptr_t)fiber->stack_end);
    fiber->paused_at = NULL;
    fiber->entry = entry;
    fiber->restarts = true;
}

/* Returns when something switches back to `from`. */
void fiber_switch(struct fiber *from, struct fiber *to);

/* The same, for fibers that are never threads. Each return that follows a switch is mispredicted,
 * and this saves one. */
#define FIBER_SWITCH(from, to)                                                                     \
    do {                                                                                           \
        if (_setjmp((from)->resume) == 0)                                                          \
            _longjmp((to)->restarts ? (to)->start : (to)->resume, 1);                              \
    } while (0)

#endif
