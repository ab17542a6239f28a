/* Marks the gaps around the checked code's variables, where the compiler leaves that to us. */
#include "checkers/core/checked_code.h"
#include "checkers/core/fault.h"
#include "checkers/core/hooks.h"
#include "checkers/core/shadow.h"

#include <setjmp.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unwind.h>

enum {
    ALLOCA_GAP_BYTES = 32,
    MAX_STACK_ARRAY_KIB = 256,
    MAX_MAIN_STACK_BYTES = 1 << 30
};

__attribute__((constructor(101))) static void cover_main_stack(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    const size_t size = MIN(limit.rlim_cur, MAX_MAIN_STACK_BYTES);
    shadow_cover((uintptr_t)__builtin_frame_address(0) - size, size + BUFSIZ);
}

HOOK(void, __asan_register_globals, const struct global *list, size_t count)
{
    struct globals *file = resize_array(NULL, 1, sizeof *file);
    *file = (struct globals){list, count, checked_globals};
    checked_globals = file;
    for (const struct global *global = list; global < list + count; global++)
        shadow_poison(global->start + global->size, global->start + global->size_with_gap,
                      POISON_GLOBAL);
}

HOOK(void, __asan_unregister_globals, void)
{
}

/* A test cannot afford the input that would really overflow the stack. A whole program has its own.
 */
HOOK(void, __asan_alloca_poison, uintptr_t start, size_t size)
{
    const void *caller = __builtin_return_address(0);
    if (checked_under_test && size > (size_t)MAX_STACK_ARRAY_KIB << 10)
        fault_raise_as(FINDING_MEMORY, (uintptr_t)caller,
                       "Stack array too large. This array grows with the input, and here takes %zu "
                       "KiB:\n%sA stack has a few MiB at most, so a larger input would crash. The "
                       "tests allow %d KiB; use malloc.\n",
                       size >> 10, fault_line(caller), MAX_STACK_ARRAY_KIB);
    shadow_poison(start - ALLOCA_GAP_BYTES, start, POISON_BEFORE_ALLOCA);
    shadow_poison(start + size, roundup(start + size, ALLOCA_GAP_BYTES) + ALLOCA_GAP_BYTES,
                  POISON_AFTER_ALLOCA);
}

HOOK(void, __asan_allocas_unpoison, uintptr_t low, uintptr_t high)
{
    if (low != 0)
        shadow_clear(low, high);
}

/* Stops at a signal's frame, beyond which may lie another stack. */
static _Unwind_Reason_Code find_stack_end(struct _Unwind_Context *context, void *end)
{
    int is_interrupted = 0;
    _Unwind_GetIPInfo(context, &is_interrupted);
    if (is_interrupted)
        return _URC_END_OF_STACK;
    *(uintptr_t *)end = MAX(*(uintptr_t *)end, _Unwind_GetCFA(context));
    return _URC_NO_REASON;
}

/* Comes before a call such as longjmp, after which frames are gone without having cleared theirs.
 */
HOOK(void, __asan_handle_no_return, void)
{
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    uintptr_t end = here;
    _Unwind_Backtrace(find_stack_end, &end);
    shadow_cover(here, end - here);
    shadow_clear(here, end);
}

/* A test's own code has no such hook. */
REPLACE(void, longjmp, jmp_buf target, int value)
{
    __asan_handle_no_return();
    longjmp(target, value);
}
SAME_HOOK(wrapped_siglongjmp, wrapped_longjmp);

/* clang calls these for a large frame. */
#define FILL_HOOK(byte)                                                                            \
    HOOK(void, __asan_set_shadow_##byte, void *shadow, size_t size)                                \
    {                                                                                              \
        memset(shadow, 0x##byte, size);                                                            \
    }
FILL_HOOK(00)
FILL_HOOK(f1)
FILL_HOOK(f2)
FILL_HOOK(f3)
