/* What the compiler calls from code built with -fsanitize=thread and -fsanitize-coverage=trace-pc,
 * in place of the sanitizer's own library. The atomics are in atomics.c. */
#include "races.h"
#include "scheduler.h"

enum {
    BLOCKS_IN_A_LONG_STEP = 1000
};

#define ACCESS_HOOK(name, size, access)                                                            \
    HOOK(void, name, const void *address)                                                          \
    {                                                                                              \
        races_plain_access(address, size, access, CALLER);                                         \
    }

#define ACCESS_HOOKS(size)                                                                         \
    ACCESS_HOOK(__tsan_read##size, size, ACCESS_READ)                                              \
    ACCESS_HOOK(__tsan_write##size, size, ACCESS_WRITE)                                            \
    ACCESS_HOOK(__tsan_unaligned_read##size, size, ACCESS_READ)                                    \
    ACCESS_HOOK(__tsan_unaligned_write##size, size, ACCESS_WRITE)

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

HOOK(void, __tsan_read_range, const void *address, size_t size)
{
    races_plain_access(address, size, ACCESS_READ, CALLER);
}

HOOK(void, __tsan_write_range, const void *address, size_t size)
{
    races_plain_access(address, size, ACCESS_WRITE, CALLER);
}

HOOK(void, __tsan_init, void)
{
}

HOOK(void, __tsan_func_entry, const void *return_address)
{
    struct thread *self = model.self;
    if (!self)
        return;
    if (self->depth < MOST_CALLERS)
        self->callers[self->depth] = (uintptr_t)return_address - 1;
    self->looping.calls += self->depth++ == 0;
    self->entered_student_code = true;
}

HOOK(void, __tsan_func_exit, void)
{
    if (model.self && model.self->depth > 0)
        model.self->depth--;
}

/* Counting blocks bounds a loop that touches no memory, without a clock. */
HOOK(void, __sanitizer_cov_trace_pc, void)
{
    struct thread *self = model.self;
    if (self && ++self->blocks >= BLOCKS_IN_A_LONG_STEP && self->depth > 0) {
        ENTER("a loop");
        scheduler_long_step();
    }
}
