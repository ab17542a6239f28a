/* A checker that links allocator.c has malloc and its kin replaced, and defines these three.
 * `caller` is the return address of the checked code's call. */
#ifndef LABKIT_ALLOCATOR_H
#define LABKIT_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* An alignment of 0 is the usual one. NULL, with errno set, if there is no room. */
void *heap_allocate(size_t size, size_t alignment, bool zeroed, const void *caller);

/* `memory` may be NULL, or may have come from the C library itself. */
void *heap_reallocate(void *memory, size_t size, const void *caller);
void heap_release(void *memory, const void *caller);

/* For a replacement of another call that allocates: heap_allocate, unless the call is to fail. */
void *allocator_allocate(const char *call, size_t size, size_t alignment, bool zeroed,
                         const void *caller);

#endif
