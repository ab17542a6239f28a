/* The C library's ways to allocate, in terms of a checker's own heap. */
#include "allocator.h"

#include "checkers/core/hooks.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#define CALLER __builtin_return_address(0)

static size_t product(size_t count, size_t size)
{
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes;
}

REPLACE(void *, malloc, size_t size)
{
    return heap_allocate(size, 0, false, CALLER);
}

REPLACE(void *, calloc, size_t count, size_t size)
{
    return heap_allocate(product(count, size), 0, true, CALLER);
}

REPLACE(void *, aligned_alloc, size_t alignment, size_t size)
{
    return heap_allocate(size, alignment, false, CALLER);
}

REPLACE(void *, memalign, size_t alignment, size_t size)
{
    return heap_allocate(size, alignment, false, CALLER);
}

REPLACE(void *, valloc, size_t size)
{
    return heap_allocate(size, (size_t)getpagesize(), false, CALLER);
}

REPLACE(int, posix_memalign, void **memory, size_t alignment, size_t size)
{
    *memory = heap_allocate(size, alignment, false, CALLER);
    return *memory ? 0 : ENOMEM;
}

REPLACE(void *, realloc, void *memory, size_t size)
{
    return heap_reallocate(memory, size, CALLER);
}

REPLACE(void *, reallocarray, void *memory, size_t count, size_t size)
{
    return heap_reallocate(memory, product(count, size), CALLER);
}

REPLACE(void, free, void *memory)
{
    heap_release(memory, CALLER);
}
