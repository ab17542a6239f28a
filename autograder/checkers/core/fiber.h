/* Functions with stacks of their own, which run one at a time and switch cooperatively. A
 * switch uses _setjmp and _longjmp, which unlike swapcontext make no system call. */
#ifndef LABKIT_FIBER_H
#define LABKIT_FIBER_H

#include "shadow.h"

#include <pthread.h>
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
    uintptr_t registers[3]; /* For FIBER_SWITCH: the stack, frame and instruction pointers. */
    sem_t resumed;          /* A real thread waits on this while it does not run. */
    pthread_t thread;
};

/* Makes every fiber a real thread. That is slower, but each then has its own thread-local
 * variables, and a debugger can see it. Call it first, from `home`. */
void fibers_use_threads(struct fiber *home);

/* `number` counts the fibers, from 0 to at most 1,023. Part of the stack becomes a guard. */
void fiber_make(struct fiber *fiber, char *stack, size_t size, size_t number);

/* Names a fiber that is a real thread, for a debugger. A long name is cut. */
void fiber_name(const struct fiber *fiber, const char *name);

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

/* The same as fiber_switch, for fibers that are never threads and never use that. _longjmp is a
 * call that does not return, so the processor mispredicts the returns that follow it. On x86-64
 * this makes no call. */
#if defined(__x86_64__) && !defined(__APX_F__)
__attribute__((always_inline)) static inline void fiber_jump(struct fiber *from, struct fiber *to)
{
    if (to->restarts) {
        uintptr_t *return_address = (uintptr_t *)to->stack_end - 1;
        *return_address = to->registers[1] = 0; /* A backtrace ends here. */
        to->registers[0] = (uintptr_t)return_address;
        to->registers[2] = (uintptr_t)to->entry;
        to->restarts = false;
    }
    uintptr_t *save = from->registers;
    const uintptr_t *load = to->registers;
    __asm__ volatile("lea 1f(%%rip), %%rax\n"
                     "mov %%rsp, (%0); mov %%rbp, 8(%0); mov %%rax, 16(%0)\n"
                     "mov (%1), %%rsp; mov 8(%1), %%rbp; jmp *16(%1)\n"
                     "1:"
                     : "+D"(save), "+S"(load)
                     :
                     : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "cc",
                       "memory");
}
#define FIBER_SWITCH fiber_jump
#else
#define FIBER_SWITCH fiber_switch
#endif

#endif
