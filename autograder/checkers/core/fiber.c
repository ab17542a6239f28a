/* Making fibers, and switching between them. */
#include "fiber.h"

#include "lib/crashes.h"

#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

/* Stacks start at different offsets, or all would compete for the same cache sets. */
enum {
    GUARD_BYTES = 1 << 16,
    STAGGER_BYTES = 320,
    KERNEL_NAME_SIZE = 16
};

static bool uses_threads;
static struct fiber *being_made;
static ucontext_t maker;

void fibers_use_threads(struct fiber *home)
{
    uses_threads = true;
    sem_init(&home->resumed, 0, 0);

    /* Switching threads is many times faster within one core. */
    const int core = sched_getcpu();
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core < 0 ? 0 : core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

static void await_resume(struct fiber *fiber)
{
    while (sem_wait(&fiber->resumed) != 0)
        continue;
    if (fiber->restarts)
        _longjmp(fiber->start, 1);
}

/* The bottom frame of every stack. */
static void *run_fiber(void *argument)
{
    struct fiber *volatile fiber = argument;
    if (_setjmp(fiber->start) == 0) {
        if (!uses_threads)
            setcontext(&maker);
        crashes_spare_stack();
        await_resume(fiber);
    }
    fiber->restarts = false;
    fiber->entry();
    return NULL;
}

static void run_new_fiber(void)
{
    run_fiber(being_made);
}

static void start_thread(struct fiber *fiber, stack_t stack)
{
    pthread_attr_t attributes;
    sem_init(&fiber->resumed, 0, 0);
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.ss_sp, stack.ss_size);
    const int error = pthread_create(&fiber->thread, &attributes, run_fiber, fiber);
    if (error != 0)
        errx(2, "the checker cannot start a thread: %s", strerror(error));
    pthread_attr_destroy(&attributes);
}

void fiber_make(struct fiber *fiber, char *stack, size_t size, size_t number)
{
    fiber->stack = stack;
    fiber->stack_end = stack + size - number * STAGGER_BYTES;
    shadow_cover((uintptr_t)stack, size);
    if (mprotect(stack, GUARD_BYTES, PROT_NONE) != 0)
        err(2, "the checker cannot make a stack");
    const stack_t usable = {.ss_sp = stack + GUARD_BYTES,
                            .ss_size = size - GUARD_BYTES - number * STAGGER_BYTES};
    if (uses_threads) {
        start_thread(fiber, usable);
        return;
    }
    ucontext_t first;
    getcontext(&first);
    first.uc_stack = usable;
    first.uc_link = NULL;
    being_made = fiber;
    makecontext(&first, run_new_fiber, 0);
    if (swapcontext(&maker, &first) != 0)
        err(2, "the checker cannot switch stacks");
}

void fiber_name(const struct fiber *fiber, const char *name)
{
    char cut[KERNEL_NAME_SIZE];
    snprintf(cut, sizeof cut, "%s", name);
    pthread_setname_np(fiber->thread, cut);
}

void fiber_switch(struct fiber *from, struct fiber *to)
{
    from->paused_at = __builtin_frame_address(0);
    if (uses_threads) {
        sem_post(&to->resumed);
        await_resume(from);
    } else if (_setjmp(from->resume) == 0) {
        _longjmp(to->restarts ? to->start : to->resume, 1);
    }
}
