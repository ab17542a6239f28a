/* Gives a function a stack of its own. Checkers then switch stacks with _setjmp and _longjmp, which
 * unlike swapcontext make no system call. */
#ifndef LABKIT_FIBER_H
#define LABKIT_FIBER_H

#include <stddef.h>

/* Calls entry on that stack. entry leaves by _longjmp, and never returns. */
_Noreturn void fiber_start(void (*entry)(void), char *stack, size_t size);

#endif
