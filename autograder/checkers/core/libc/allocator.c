/* The C library's ways to allocate, in terms of a checker's own heap. */
#include "allocator.h"

#include "checkers/core/checked_code.h"
#include "checkers/core/failures.h"
#include "checkers/core/fault.h"
#include "checkers/core/hooks.h"
#include "checkers/core/huge.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#define CALLER __builtin_return_address(0)

static bool is_refused(const char *call, size_t size, const void *caller)
{
    if (huge_accesses_left > 0 && is_checked_code(caller))
        huge_spend(size / sizeof(uint64_t));
    const bool refused = failures_inject(call, caller);
    if (refused)
        errno = ENOMEM;
    return refused;
}

void *allocator_allocate(const char *call, size_t size, size_t alignment, bool zeroed,
                         const void *caller)
{
    return is_refused(call, size, caller) ? NULL : heap_allocate(size, alignment, zeroed, caller);
}

static void *reallocate(void *memory, size_t size, const void *caller)
{
    return is_refused("realloc", size, caller) ? NULL : heap_reallocate(memory, size, caller);
}

static size_t product(size_t count, size_t size)
{
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes;
}

REPLACE(void *, malloc, size_t size)
{
    return allocator_allocate("malloc", size, 0, false, CALLER);
}

REPLACE(void *, calloc, size_t count, size_t size)
{
    return allocator_allocate("calloc", product(count, size), 0, true, CALLER);
}

REPLACE(void *, aligned_alloc, size_t alignment, size_t size)
{
    return allocator_allocate("aligned_alloc", size, alignment, false, CALLER);
}

REPLACE(void *, memalign, size_t alignment, size_t size)
{
    return allocator_allocate("memalign", size, alignment, false, CALLER);
}

REPLACE(void *, valloc, size_t size)
{
    return allocator_allocate("valloc", size, (size_t)getpagesize(), false, CALLER);
}

REPLACE(int, posix_memalign, void **memory, size_t alignment, size_t size)
{
    void *block = allocator_allocate("posix_memalign", size, alignment, false, CALLER);
    if (block)
        *memory = block;
    return block ? 0 : ENOMEM;
}

REPLACE(void *, realloc, void *memory, size_t size)
{
    return reallocate(memory, size, CALLER);
}

REPLACE(void *, reallocarray, void *memory, size_t count, size_t size)
{
    return reallocate(memory, product(count, size), CALLER);
}

REPLACE(void, free, void *memory)
{
    if ((uintptr_t)memory == UNSET_WORD)
        fault_raise(FINDING_MEMORY,
                    "Uninitialised value. This line frees a pointer that was never set:\n%s",
                    fault_line(CALLER));
    heap_release(memory, CALLER);
}
