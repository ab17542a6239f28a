/* What the compiler calls from code built with -fsanitize=thread and -fsanitize-coverage=trace-pc,
 * in place of the sanitizer's own library. The atomics are in atomics.c. */
#include "races.h"
#include "scheduler.h"

enum {
    BLOCKS_IN_A_LONG_STEP = 1000
};

#define ACCESS(address, size, stores)                                                              \
    races_plain_access(address, size, (stores) ? ACCESS_WRITE : ACCESS_READ, CALLER)
ACCESS_HOOKS(ACCESS)

HOOK(void, __tsan_func_entry, const void *return_address)
{
    struct thread *self = model.self;
    if (!self)
        return;
    if (self->depth < MAX_CALLERS)
        self->callers[self->depth] = (uintptr_t)return_address - 1;
    self->looping.calls += self->depth++ == 0;
    self->entered_student_code = true;
}

HOOK(void, __tsan_func_exit, void)
{
    if (!model.self || model.self->depth == 0)
        return;
    if (model.returning)
        model.returning(__builtin_dwarf_cfa(), CALLER);
    model.self->depth--;
}

/* Counting blocks bounds a loop that touches no memory, without a clock. */
HOOK(void, __sanitizer_cov_trace_pc, void)
{
    struct thread *self = model.self;
    if (!self)
        return;
    self->work++;
    self->elapsed++;
    if (++self->blocks >= BLOCKS_IN_A_LONG_STEP && self->depth > 0) {
        ENTER("a loop");
        scheduler_long_step();
    }
}
