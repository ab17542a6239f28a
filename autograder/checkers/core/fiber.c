/* The first switch to a new stack. */
#include "fiber.h"

#include <err.h>
#include <ucontext.h>

void fiber_start(void (*entry)(void), char *stack, size_t size)
{
    ucontext_t fiber;
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    fiber.uc_link = NULL;
    makecontext(&fiber, entry, 0);
    setcontext(&fiber);
    err(2, "cannot switch stacks");
}
