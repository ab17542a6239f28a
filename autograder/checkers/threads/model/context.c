/* The stacks on which the program's threads run. Each is made once and serves many schedules.
 *
 * Fibers would share _Thread_local variables, so a program that has any gets real threads. The
 * schedules are the same either way. */
#include "context.h"

#include "checkers/core/checked_code.h"
#include "checkers/core/fiber.h"
#include "checkers/core/reserve.h"

#include <errno.h>
#include <link.h>
#include <string.h>

enum {
    SCRUBBED_BYTES = 8192,
    USUAL_STACKS = 128, /* Each further one is mapped when it is needed. */
    /* core/fast_forward.c reads on past a shallow frame, and must not meet the next guard page. */
    HEADROOM_BYTES = 4096,
    REAL_THREAD_COST = 10
};

char *context_stacks;
static struct fiber *fibers;
static bool uses_real_threads;
static void (*thread_entry)(void);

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

static size_t stack_offset(uint32_t index)
{
    return index < FIRST_LARGE ? (size_t)index * STACK_BYTES
                               : (size_t)FIRST_LARGE * STACK_BYTES +
                                     (size_t)(index - FIRST_LARGE) * LARGE_STACK_BYTES;
}

void context_prepare(bool real_threads)
{
    fibers = reserve_memory((CONTEXT_HOME + 1) * sizeof *fibers);
    context_stacks = reserve_with_room(stack_offset(USUAL_STACKS), stack_offset(CONTEXT_HOME));
    uses_real_threads = real_threads || dl_iterate_phdr(reset_thread_locals, NULL) == 1;
    if (uses_real_threads)
        fibers_use_threads(&fibers[CONTEXT_HOME]);
}

uint64_t context_step_cost(void)
{
    return uses_real_threads ? REAL_THREAD_COST : 1;
}

/* What an earlier schedule left on the stack must not reach this one. */
__attribute__((noinline)) static void scrub_stack(void)
{
    char area[SCRUBBED_BYTES];
    memset(area, UNSET_BYTE, sizeof area);
    __asm__ volatile("" : : "r"(area) : "memory");
}

static void begin(void)
{
    if (uses_real_threads)
        dl_iterate_phdr(reset_thread_locals, fibers);
    scrub_stack();
    errno = 0;
    thread_entry();
}

void context_restart(uint32_t index, void (*entry)(void))
{
    thread_entry = entry;
    if (!fibers[index].stack) {
        char *stack = context_stacks + stack_offset(index);
        const size_t size = stack_offset(index + 1) - stack_offset(index);
        fiber_make(&fibers[index], index < USUAL_STACKS ? stack : reserve_for_test(stack, size),
                   size - HEADROOM_BYTES, index % FIRST_LARGE);
    }
    fiber_restart(&fibers[index], begin);
}

void context_name(uint32_t index, const char *name)
{
    fiber_name(&fibers[index], name);
}

void context_switch(uint32_t from, uint32_t to)
{
    const int saved_errno = errno;
    fiber_switch(&fibers[from], &fibers[to]);
    errno = saved_errno;
}
