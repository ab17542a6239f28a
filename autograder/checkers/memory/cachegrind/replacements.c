/* What student code calls in place of the C library's allocator and copying functions. The library
 * picks its own by the processor, and its heap moves with all that the test has done, so their
 * counts would differ between machines. Each wrapped_NAME takes the place of NAME. */
#include "checkers/core/hooks.h"
#include "checkers/core/libc/allocator.h"
#include "checkers/core/reserve.h"
#include "checkers/memory/misses.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEAP_BYTES = 1 << 30,
    WAY_BYTES = LAST_CACHE_BYTES / SIMULATED_WAYS,
    GAP_BYTES = 5 * SIMULATED_LINE_BYTES, /* So arrays of one size start in different sets. */
    POISON = 0xa5
};

/* Unaligned, and allowed to overlay anything. volatile keeps loops from becoming library calls. */
typedef volatile uint64_t __attribute__((aligned(1), may_alias)) word_t;
typedef volatile unsigned char byte_t;

static char *heap;
static size_t heap_used;

/* Nothing is reused, so all is zeroed. A block's size lies just before it: a search through
 * blocks.h would push the student's data out of the simulated caches. */
void *heap_allocate(size_t size, size_t alignment, bool zeroed, const void *caller)
{
    (void)zeroed, (void)caller;
    if (!heap) {
        char *mapped = reserve_memory(HEAP_BYTES + WAY_BYTES);
        heap = mapped + -(uintptr_t)mapped % WAY_BYTES;
    }
    alignment = alignment > SIMULATED_LINE_BYTES ? alignment : SIMULATED_LINE_BYTES;
    const size_t offset =
        heap_used + GAP_BYTES + -((uintptr_t)heap + heap_used + GAP_BYTES) % alignment;
    if (offset > HEAP_BYTES || size > HEAP_BYTES - offset) {
        errno = ENOMEM;
        return NULL;
    }
    heap_used = offset + size;
    memcpy(heap + offset - sizeof size, &size, sizeof size);
    return heap + offset;
}

static bool is_ours(const void *memory)
{
    return heap && (uintptr_t)memory - (uintptr_t)heap < HEAP_BYTES;
}

void *cachegrind_array(size_t bytes)
{
    void *array = heap_allocate(bytes, 0, false, NULL);
    if (!array)
        abort();
    return memset(array, POISON, bytes);
}

__attribute__((always_inline)) static inline void *move(void *to, const void *from, size_t size)
{
    byte_t *target = to;
    const byte_t *source = from;
    if ((uintptr_t)to - (uintptr_t)from < size) {
        for (; size >= sizeof(word_t); size -= sizeof(word_t))
            ((word_t *)(target + size))[-1] = ((const word_t *)(source + size))[-1];
        for (; size > 0; size--)
            target[size - 1] = source[size - 1];
    }
    size_t done = 0;
    for (; done + sizeof(word_t) <= size; done += sizeof(word_t))
        *(word_t *)(target + done) = *(const word_t *)(source + done);
    for (; done < size; done++)
        target[done] = source[done];
    return to;
}

__attribute__((always_inline)) static inline void *fill(void *to, unsigned char byte, size_t size)
{
    byte_t *target = to;
    size_t done = 0;
    for (; done + sizeof(word_t) <= size; done += sizeof(word_t))
        *(word_t *)(target + done) = byte * (UINT64_MAX / UINT8_MAX);
    for (; done < size; done++)
        target[done] = byte;
    return to;
}

HOOK(void *, wrapped_memmove, void *to, const void *from, size_t size)
{
    return move(to, from, size);
}

/* Only a function whose name starts so is counted, and that goes for the copy in a realloc too. */
__attribute__((noinline)) HOOK(void *, wrapped_memcpy, void *to, const void *from, size_t size)
{
    return move(to, from, size);
}

HOOK(void *, wrapped_memset, void *to, int byte, size_t size)
{
    return fill(to, (unsigned char)byte, size);
}

void *heap_reallocate(void *memory, size_t size, const void *caller)
{
    if (memory && !is_ours(memory))
        return realloc(memory, size);
    size_t old_size = 0;
    if (memory)
        memcpy(&old_size, (char *)memory - sizeof old_size, sizeof old_size);
    void *moved = heap_allocate(size, 0, false, caller);
    return moved && memory ? wrapped_memcpy(moved, memory, old_size < size ? old_size : size)
                           : moved;
}

void heap_release(void *memory, const void *caller)
{
    (void)caller;
    if (!is_ours(memory))
        free(memory);
}
