/* malloc and its kin, at which instrument.sh points the program. */
#include "heap.h"

#include "buffers.h"
#include "checkers/hooks.h"
#include "polls.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

struct block {
    uintptr_t start;
    size_t size;
    uintptr_t site;
    long serial;
};

static void *blocks;
static long serial;
static long forgiven;

/* A block includes the address just past its end. */
static int compare_blocks(const void *left, const void *right)
{
    const struct block *one = left;
    const struct block *other = right;
    return one->start + one->size < other->start ? -1 : one->start > other->start + other->size;
}

static struct block *find(uintptr_t start, size_t size)
{
    struct block **found =
        tfind(&(struct block){.start = start, .size = size}, &blocks, compare_blocks);
    return found ? *found : NULL;
}

static void forget(struct block *block)
{
    tdelete(block, &blocks, compare_blocks);
    free(block);
}

static void *remember(void *memory, size_t size, uintptr_t site)
{
    if (!memory)
        return NULL;
    /* The C library may have freed an earlier block here by itself. */
    for (struct block *stale; (stale = find((uintptr_t)memory, size));)
        forget(stale);
    struct block *block = resize_array(NULL, 1, sizeof *block);
    *block = (struct block){(uintptr_t)memory, size, site, ++serial};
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
    return block ? block->start + block->size - address : SIZE_MAX;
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
    return remember(malloc(size), size, CALLER);
}

HOOK(void *, wrapped_calloc, size_t count, size_t size)
{
    return remember(calloc(count, size), count * size, CALLER);
}

HOOK(void *, wrapped_aligned_alloc, size_t alignment, size_t size)
{
    return remember(aligned_alloc(alignment, size), size, CALLER);
}

HOOK(void *, wrapped_realloc, void *memory, size_t size)
{
    release(memory, CALLER);
    return remember(realloc(memory, size), size, CALLER);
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
    remember(*line, *size, CALLER);
    return length;
}
