/* The stacks on which the program's threads run. Each is made once and serves many schedules.
 *
 * They are fibers, switched with _setjmp and _longjmp, which make no system call. Fibers would
 * share _Thread_local variables, so a program that has any gets real threads that pass a baton. The
 * schedules are the same either way. */
#include "context.h"

#include "checkers/core/fiber.h"
#include "lib/crashes.h"
#include "model.h"

#include <err.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>

/* Stacks start at different offsets, or all would compete for the same cache sets. */
enum {
    GUARD_BYTES = 1 << 16,
    SCRUBBED_BYTES = 8192,
    STAGGER_BYTES = 576
};
enum {
    REAL_THREAD_COST = 10
};

struct context {
    bool made;
    bool restarts;
    void (*entry)(void);
    jmp_buf start;
    jmp_buf resume; /* For a fiber. */
    sem_t baton;    /* For a real thread. */
};

static struct context *contexts;
static char *stacks;
static bool uses_real_threads;
static struct context *being_made;
static jmp_buf maker;

/* The first object is the program itself. Returns 1 if it has thread-local variables and 2 if not.
 */
static int reset_thread_locals(struct dl_phdr_info *program, size_t size, void *really)
{
    (void)size;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type != PT_TLS)
            continue;
        if (really && program->dlpi_tls_data) {
            memset(program->dlpi_tls_data, 0, segment->p_memsz);
            memcpy(program->dlpi_tls_data, (void *)(program->dlpi_addr + segment->p_vaddr),
                   segment->p_filesz);
        }
        return 1;
    }
    return 2;
}

void context_prepare(bool real_threads)
{
    contexts = model_reserve((MAX_THREADS + 1) * sizeof *contexts);
    stacks = model_reserve((size_t)MAX_THREADS * STACK_BYTES);
    uses_real_threads = real_threads || dl_iterate_phdr(reset_thread_locals, NULL) == 1;
    if (!uses_real_threads)
        return;

    /* Passing the baton is many times faster within one core. */
    sem_init(&contexts[CONTEXT_HOME].baton, 0, 0);
    const int core = sched_getcpu();
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core < 0 ? 0 : core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

uint64_t context_step_cost(void)
{
    return uses_real_threads ? REAL_THREAD_COST : 1;
}

const char *context_stack(uint32_t context)
{
    return stacks + (size_t)context * STACK_BYTES;
}

/* What an earlier schedule left on the stack must not reach this one. */
__attribute__((noinline)) static void scrub_stack(void)
{
    char area[SCRUBBED_BYTES];
    memset(area, POISON, sizeof area);
    __asm__ volatile("" : : "r"(area) : "memory");
}

static void await_baton(struct context *context)
{
    while (sem_wait(&context->baton) != 0)
        continue;
    if (context->restarts)
        _longjmp(context->start, 1);
}

/* The bottom frame of every stack. */
static void *carry(void *argument)
{
    struct context *volatile context = argument;
    if (_setjmp(context->start) == 0) {
        if (!uses_real_threads)
            _longjmp(maker, 1);
        crashes_spare_stack();
        await_baton(context);
    }
    context->restarts = false;
    if (uses_real_threads)
        dl_iterate_phdr(reset_thread_locals, context);
    scrub_stack();
    errno = 0;
    context->entry();
    return NULL;
}

static void carry_fiber(void)
{
    carry(being_made);
}

static void make_fiber(struct context *context, char *stack, size_t size)
{
    being_made = context;
    if (_setjmp(maker) == 0)
        fiber_start(carry_fiber, stack, size);
}

static void make_thread(struct context *context, char *stack, size_t size)
{
    pthread_t thread;
    pthread_attr_t attributes;
    sem_init(&context->baton, 0, 0);
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, size);
    const int error = pthread_create(&thread, &attributes, carry, context);
    if (error != 0)
        errx(2, "the threads checker cannot start a thread: %s", strerror(error));
    pthread_attr_destroy(&attributes);
}

void context_restart(uint32_t index, void (*entry)(void))
{
    struct context *context = &contexts[index];
    context->entry = entry;
    context->restarts = true;
    if (!context->made) {
        char *stack = stacks + (size_t)index * STACK_BYTES;
        mprotect(stack, GUARD_BYTES, PROT_NONE);
        (uses_real_threads ? make_thread
                           : make_fiber)(context, stack + GUARD_BYTES,
                                         STACK_BYTES - GUARD_BYTES - (size_t)index * STAGGER_BYTES);
        context->made = true;
    }
}

void context_switch(uint32_t from, uint32_t to)
{
    const int saved_errno = errno;
    if (uses_real_threads) {
        struct context *own = &contexts[from];
        sem_post(&contexts[to].baton);
        await_baton(own);
    } else if (_setjmp(contexts[from].resume) == 0) {
        _longjmp(contexts[to].restarts ? contexts[to].start : contexts[to].resume, 1);
    }
    errno = saved_errno;
}
