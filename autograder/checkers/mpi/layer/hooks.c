/* The program's own loads and stores. */
#include "checkers/core/hooks.h"

#include "buffers.h"
#include "heap.h"
#include "polls.h"

static void note_access(const void *address, size_t size, bool stores, uintptr_t site)
{
    const char *verb = stores ? "writes" : "reads";
    heap_check_access((uintptr_t)address, size, verb, site);
    buffers_check_access((uintptr_t)address, size, verb, site);
    if (stores)
        polls_note_store((uintptr_t)address);
}

#define ACCESS(address, size, stores) note_access(address, size, stores, CALLER)
ACCESS_HOOKS(ACCESS)

HOOK(void, __tsan_func_entry, const void *caller)
{
    (void)caller;
}

HOOK(void, __tsan_func_exit, void)
{
}
