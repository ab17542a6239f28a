/* Watches the program's loads and stores, and takes its blocks from the C library, each with a
 * guard after it. */
#include "buffers.h"
#include "checkers/core/blocks.h"
#include "checkers/core/hooks.h"
#include "checkers/core/libc/allocator.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

/* Spare bytes after a block, in which an access is known to be an overrun. */
enum {
    GUARD_BYTES = 64
};

static void forget(struct block *block)
{
    blocks_remove(block);
    free(block);
}

/* A block's margin is its guard, and the address just past that. */
static void *remember(void *memory, size_t size, size_t guard, const void *caller)
{
    if (!memory)
        return NULL;
    /* The C library may have freed an earlier block here by itself. */
    for (struct block *stale; (stale = blocks_find((uintptr_t)memory, size + guard));)
        forget(stale);
    struct block *block = resize_array(NULL, 1, sizeof *block);
    *block = (struct block){.start = (uintptr_t)memory,
                            .size = size,
                            .after = guard + 1,
                            .can_leak = true,
                            .made_at.address = (uintptr_t)caller - 1};
    blocks_add(block);
    return memory;
}

static void release_block(const void *memory, const void *caller)
{
    struct block *block = blocks_find((uintptr_t)memory, 0);
    if (block) {
        buffers_check_access(block->start, block->size, "frees", (uintptr_t)caller - 1);
        forget(block);
    }
}

static void check_access(uintptr_t address, size_t size, bool stores, uintptr_t site)
{
    const char *verb = stores ? "writes" : "reads";
    const bool on_stack = address >= (uintptr_t)__builtin_frame_address(0);
    const struct block *block = on_stack ? NULL : blocks_find(address, 0);
    if (block && size > 0 && block->after > GUARD_BYTES && !block_holds(block, address, size))
        FAULT_AT(FINDING_MEMORY, site, NULL,
                 "Out of bounds. This line %s up to byte %zu of the %zu from %s:", verb,
                 (size_t)(address + size - block->start), block->size,
                 mark_place(block->made_at.address));
    buffers_check_access(address, size, verb, site);
    self.changes += stores && !on_stack;
}

#define ACCESS(address, size, stores) check_access((uintptr_t)(address), size, stores, CALLER)
ACCESS_HOOKS(ACCESS)

HOOK(void, __tsan_func_entry, const void *caller)
{
    (void)caller;
}

HOOK(void, __tsan_func_exit, void)
{
}

/* A size that is too large stays so. */
static size_t guarded(size_t size)
{
    return size < SIZE_MAX / 2 ? size + GUARD_BYTES : size;
}

void *heap_allocate(size_t size, size_t alignment, bool zeroed, const void *caller)
{
    void *memory = zeroed          ? calloc(1, guarded(size))
                   : alignment > 0 ? memalign(alignment, guarded(size))
                                   : malloc(guarded(size));
    return remember(memory, size, GUARD_BYTES, caller);
}

void *heap_reallocate(void *memory, size_t size, const void *caller)
{
    release_block(memory, caller);
    return remember(realloc(memory, guarded(size)), size, GUARD_BYTES, caller);
}

void heap_release(void *memory, const void *caller)
{
    release_block(memory, caller);
    free(memory);
}

/* It may enlarge the block that it is given. */
REPLACE(ssize_t, getline, char **line, size_t *size, FILE *file)
{
    self.changes++;
    release_block(*line, __builtin_return_address(0));
    const ssize_t length = getline(line, size, file);
    remember(*line, *size, 0, __builtin_return_address(0));
    return length;
}
