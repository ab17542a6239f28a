/* What student code calls in place of the C library's allocator and copying functions. The library
 * picks its own by the processor, and its heap moves with all that the test has done, so their
 * counts would differ between machines. Each wrapped_NAME takes the place of NAME. */
#include "checkers/core/hooks.h"
#include "checkers/memory/misses.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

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

/* Nothing is reused. A block's size lies just before it. */
static void *allocate(size_t size, size_t alignment)
{
    if (!heap) {
        char *mapped = mmap(NULL, HEAP_BYTES + WAY_BYTES, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        heap = mapped == MAP_FAILED ? NULL : mapped + -(uintptr_t)mapped % WAY_BYTES;
    }
    alignment = alignment > SIMULATED_LINE_BYTES ? alignment : SIMULATED_LINE_BYTES;
    const size_t offset =
        heap_used + GAP_BYTES + -((uintptr_t)heap + heap_used + GAP_BYTES) % alignment;
    if (!heap || offset > HEAP_BYTES || size > HEAP_BYTES - offset) {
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
    void *array = allocate(bytes, 0);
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

HOOK(void *, wrapped_memcpy, void *to, const void *from, size_t size)
{
    return move(to, from, size);
}

HOOK(void *, wrapped_memset, void *to, int byte, size_t size)
{
    return fill(to, (unsigned char)byte, size);
}

HOOK(void *, wrapped_malloc, size_t size)
{
    return allocate(size, 0);
}

HOOK(void *, wrapped_aligned_alloc, size_t alignment, size_t size)
{
    return allocate(size, alignment);
}

HOOK(int, wrapped_posix_memalign, void **memory, size_t alignment, size_t size)
{
    *memory = allocate(size, alignment);
    return *memory ? 0 : ENOMEM;
}

HOOK(void *, wrapped_calloc, size_t count, size_t size)
{
    size_t bytes;
    return allocate(__builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes, 0);
}

HOOK(void *, wrapped_realloc, void *memory, size_t size)
{
    if (memory && !is_ours(memory))
        return realloc(memory, size);
    size_t old_size = 0;
    if (memory)
        memcpy(&old_size, (char *)memory - sizeof old_size, sizeof old_size);
    void *moved = allocate(size, 0);
    return moved && memory ? move(moved, memory, old_size < size ? old_size : size) : moved;
}

HOOK(void, wrapped_free, void *memory)
{
    if (!is_ours(memory))
        free(memory);
}
