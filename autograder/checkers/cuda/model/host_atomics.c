/* The C++ library's atomics, as in std::shared_ptr. The host has one thread, so each is a plain
 * update. */
#include "checkers/core/hooks.h"
#include "checkers/core/libc/atomics.h"

atomic_value_t atomic_perform(struct atomic_request *request, const void *caller, const void *frame)
{
    (void)caller, (void)frame;
    return atomic_carry_out(request);
}

HOOK(void, __tsan_atomic_thread_fence, void)
{
}
