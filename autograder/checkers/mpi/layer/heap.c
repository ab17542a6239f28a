/* malloc and its kin, at which the compile driver points the program. */
#include "heap.h"

#include "buffers.h"
#include "checkers/core/hooks.h"
#include "polls.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

/* Spare bytes after a block, in which an access is known to be an overrun. */
enum {
    GUARD_BYTES = 64
};

struct block {
    uintptr_t start;
    size_t size;
    uintptr_t site;
    long serial;
    size_t guard;
};

static void *blocks;
static const struct block *recent;
static long serial;
static long forgiven;

/* A block includes its guard, and the address just past that. */
static int compare_blocks(const void *left, const void *right)
{
    const struct block *one = left;
    const struct block *other = right;
    return one->start + one->size + one->guard < other->start
               ? -1
               : one->start > other->start + other->size + other->guard;
}

static struct block *find(uintptr_t start, size_t size)
{
    struct block **found =
        tfind(&(struct block){.start = start, .size = size}, &blocks, compare_blocks);
    return found ? *found : NULL;
}

static void forget(struct block *block)
{
    recent = NULL;
    tdelete(block, &blocks, compare_blocks);
    free(block);
}

static void *remember(void *memory, size_t size, size_t guard, uintptr_t site)
{
    if (!memory)
        return NULL;
    /* The C library may have freed an earlier block here by itself. */
    for (struct block *stale; (stale = find((uintptr_t)memory, size + guard));)
        forget(stale);
    struct block *block = resize_array(NULL, 1, sizeof *block);
    *block = (struct block){(uintptr_t)memory, size, site, ++serial, guard};
    tsearch(block, &blocks, compare_blocks);
    return memory;
}

static void release(const void *memory, uintptr_t site)
{
    struct block *block = find((uintptr_t)memory, 0);
    if (block) {
        buffers_check_access(block->start, block->size, "frees", site);
        forget(block);
    }
}

size_t heap_room(uintptr_t address)
{
    const struct block *block = find(address, 0);
    if (!block)
        return SIZE_MAX;
    return address < block->start + block->size ? block->start + block->size - address : 0;
}

void heap_check_access(uintptr_t address, size_t size, const char *verb, uintptr_t site)
{
    if (!recent || address - recent->start >= recent->size) {
        const struct block *block =
            address < (uintptr_t)__builtin_frame_address(0) ? find(address, 0) : NULL;
        if (!block)
            return;
        recent = block;
    }
    if (size > 0 && recent->guard > 0 && address + size > recent->start + recent->size)
        fault_at(site, NULL, "Out of bounds. This line %s up to byte %zu of the %zu from %s:", verb,
                 (size_t)(address + size - recent->start), recent->size, link_place(recent->site));
}

/* A size that is too large stays so. */
static size_t guarded(size_t size)
{
    return size < SIZE_MAX / 2 ? size + GUARD_BYTES : size;
}

static void keep_earliest(const void *node, VISIT visit, void *earliest)
{
    (void)visit;
    const struct block *block = *(struct block *const *)node;
    struct block *best = earliest;
    if (block->serial > forgiven && (!best->site || block->serial < best->serial))
        *best = *block;
}

uintptr_t heap_leak(void)
{
    struct block earliest = {0};
    twalk_r(blocks, keep_earliest, &earliest);
    return earliest.site;
}

void heap_forgive(void)
{
    forgiven = serial;
}

HOOK(void *, wrapped_malloc, size_t size)
{
    return remember(malloc(guarded(size)), size, GUARD_BYTES, CALLER);
}

HOOK(void *, wrapped_calloc, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    return remember(calloc(1, guarded(bytes)), bytes, GUARD_BYTES, CALLER);
}

HOOK(void *, wrapped_aligned_alloc, size_t alignment, size_t size)
{
    return remember(aligned_alloc(alignment, size), size, 0, CALLER);
}

HOOK(void *, wrapped_realloc, void *memory, size_t size)
{
    release(memory, CALLER);
    return remember(realloc(memory, guarded(size)), size, GUARD_BYTES, CALLER);
}

HOOK(void, wrapped_free, void *memory)
{
    release(memory, CALLER);
    free(memory);
}

/* It may enlarge the block that it is given. */
HOOK(ssize_t, wrapped_getline, char **line, size_t *size, FILE *file)
{
    polls_note_change();
    release(*line, CALLER);
    const ssize_t length = getline(line, size, file);
    remember(*line, *size, 0, CALLER);
    return length;
}
