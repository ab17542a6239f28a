/* OpenMP's allocators, on the model's heap. Of an allocator's traits only the alignment is kept. */
#include "checkers/core/libc/allocator.h"
#include "team.h"

#include <sys/param.h>

enum {
    TRAIT_ALIGNMENT = 2,
    /* A new allocator's handle is its alignment times this, which no predefined handle reaches. */
    HANDLE_UNIT = 256
};

/* As omp_alloctrait_t. */
struct trait {
    int key;
    uintptr_t value;
};

RUNTIME(uintptr_t, omp_init_allocator, UNUSED uintptr_t space, int count,
        const struct trait *traits)
{
    uintptr_t alignment = 1;
    for (int i = 0; i < count; i++)
        if (traits[i].key == TRAIT_ALIGNMENT && traits[i].value != UINTPTR_MAX)
            alignment = traits[i].value;
    return powerof2(alignment) ? alignment * HANDLE_UNIT : 0;
}

RUNTIME(void, omp_destroy_allocator, void)
{
}

static void *allocate(const char *call, size_t alignment, size_t count, size_t size,
                      uintptr_t allocator, bool zeroed, const void *caller)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes == 0)
        return NULL;
    return allocator_allocate(call, bytes, MAX(alignment, allocator / HANDLE_UNIT), zeroed, caller);
}

RUNTIME(void *, omp_alloc, size_t size, uintptr_t allocator)
{
    return allocate("omp_alloc", 0, 1, size, allocator, false, CALLER);
}

RUNTIME(void *, omp_aligned_alloc, size_t alignment, size_t size, uintptr_t allocator)
{
    return allocate("omp_aligned_alloc", alignment, 1, size, allocator, false, CALLER);
}

RUNTIME(void *, omp_calloc, size_t count, size_t size, uintptr_t allocator)
{
    return allocate("omp_calloc", 0, count, size, allocator, true, CALLER);
}

RUNTIME(void *, omp_aligned_calloc, size_t alignment, size_t count, size_t size,
        uintptr_t allocator)
{
    return allocate("omp_aligned_calloc", alignment, count, size, allocator, true, CALLER);
}

RUNTIME(void, omp_free, void *memory)
{
    heap_release(memory, CALLER);
}

/* For the allocate clause, which has no way to fail. */
RUNTIME(void *, GOMP_alloc, size_t alignment, size_t size, uintptr_t allocator)
{
    return heap_allocate(size, MAX(alignment, allocator / HANDLE_UNIT), false, CALLER);
}
SAME_HOOK(wrapped_GOMP_free, wrapped_omp_free);
