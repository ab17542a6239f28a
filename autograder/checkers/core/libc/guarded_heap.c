/* A heap on top of the C library's, for any number of real threads. Each block has a forbidden gap
 * on both sides, and a freed one is kept forbidden for a long while before it is reused. */
#include "allocator.h"
#include "buffers.h"
#include "checkers/core/blocks.h"
#include "checkers/core/checked_code.h"
#include "checkers/core/fault.h"
#include "checkers/core/hooks.h"
#include "checkers/core/shadow.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    HEAP_GAP_BYTES = 64,
    HEAP_ALIGNMENT = 16,
    FREED_BYTE = 0x5a,
    QUARANTINE_BYTES = 32 << 20,
    STACK_REACH_BYTES = 8 << 20
};

/* It lies at the start of the memory that it describes. */
struct allocation {
    struct block block;
    struct allocation *next_freed;
};

/* The linker's name for the end of the program's static variables. */
extern char _end[];

static pthread_mutex_t heap_lock = PTHREAD_MUTEX_INITIALIZER;
static struct allocation *first_freed;
static struct allocation *last_freed;
static size_t quarantined;

static void lock_heap(void)
{
    pthread_mutex_lock(&heap_lock);
}

static void unlock_heap(void)
{
    pthread_mutex_unlock(&heap_lock);
}

__attribute__((constructor(101))) static void prepare_for_fork(void)
{
    pthread_atfork(lock_heap, unlock_heap, unlock_heap);
}

static uintptr_t end_of(const struct block *block)
{
    return block->start + block->size + block->after;
}

void *heap_allocate(size_t size, size_t alignment, bool zeroed, const void *caller)
{
    alignment = MAX(alignment, HEAP_ALIGNMENT);
    if (size > PTRDIFF_MAX / 2 || alignment > PTRDIFF_MAX / 4) {
        errno = ENOMEM;
        return NULL;
    }
    const size_t after = HEAP_GAP_BYTES + -size % GRANULE_BYTES;
    const size_t total = sizeof(struct allocation) + HEAP_GAP_BYTES + alignment + size + after;
    struct allocation *allocation = zeroed ? calloc(1, total) : malloc(total);
    if (!allocation)
        return NULL;
    const uintptr_t start = roundup((uintptr_t)(allocation + 1) + HEAP_GAP_BYTES, alignment);
    *allocation = (struct allocation){.block = {.start = start,
                                                .size = size,
                                                .before = start - (uintptr_t)allocation,
                                                .after = after,
                                                .can_leak = is_checked_code(caller),
                                                .made_at.address = (uintptr_t)caller - 1}};
    shadow_cover(start, size);
    shadow_poison((uintptr_t)allocation, start, POISON_HEAP);
    shadow_poison(start + size, start + size + after, POISON_HEAP);
    lock_heap();
    blocks_add(&allocation->block);
    unlock_heap();
    return zeroed ? (void *)start : memset((void *)start, UNSET_BYTE, size);
}

/* The live block that starts there, or NULL if the C library itself allocated the memory. */
static struct block *block_to_release(void *memory, const void *caller)
{
    const uintptr_t address = (uintptr_t)memory;
    lock_heap();
    struct block *block = blocks_find(address, 0);
    unlock_heap();
    if (block && block_is_freed(block))
        fault_raise(FINDING_MEMORY, "Double free. This line frees memory that was freed at %s:\n%s",
                    mark_site(block->freed_at), fault_line(caller));
    const bool is_variable =
        address < (uintptr_t)_end || (gettid() == getpid() && is_on_main_stack(memory) &&
                                      address - (uintptr_t)&block < STACK_REACH_BYTES);
    if (block ? address != block->start : is_variable)
        fault_raise(FINDING_MEMORY,
                    "Bad free. malloc did not return the pointer that this line frees:\n%s",
                    fault_line(caller));
    return block;
}

static void quarantine(struct allocation *allocation)
{
    *(first_freed ? &last_freed->next_freed : &first_freed) = allocation;
    last_freed = allocation;
    quarantined += end_of(&allocation->block) - (uintptr_t)allocation;
    while (first_freed && quarantined > QUARANTINE_BYTES) {
        struct allocation *oldest = first_freed;
        first_freed = oldest->next_freed;
        quarantined -= end_of(&oldest->block) - (uintptr_t)oldest;
        blocks_remove(&oldest->block);
        shadow_clear((uintptr_t)oldest, end_of(&oldest->block));
        free(oldest);
    }
}

void heap_release(void *memory, const void *caller)
{
    struct block *block = memory ? block_to_release(memory, caller) : NULL;
    if (!block) {
        free(memory);
        return;
    }
    checker_observe(memory, block->size, USE_FREE, caller);
    shadow_poison(block->start, end_of(block), POISON_HEAP);

    /* A test that is handed freed memory must not find the right answer in it. */
    memset(memory, FREED_BYTE, MIN(block->size, QUARANTINE_BYTES));
    lock_heap();
    blocks_free(block, (struct site){(uintptr_t)caller - 1, 0});
    quarantine((struct allocation *)block);
    unlock_heap();
}

REPLACE(size_t, malloc_usable_size, void *memory)
{
    const struct block *block =
        memory ? block_to_release(memory, __builtin_return_address(0)) : NULL;
    return block ? block->size : malloc_usable_size(memory);
}

void *heap_reallocate(void *memory, size_t size, const void *caller)
{
    const struct block *block = memory ? block_to_release(memory, caller) : NULL;
    const size_t old_size = block ? block->size : malloc_usable_size(memory);
    void *moved = size > 0 || !memory ? heap_allocate(size, 0, false, caller) : NULL;
    if (moved && memory)
        memcpy(moved, memory, MIN(old_size, size));
    if (moved || size == 0)
        heap_release(memory, caller);
    return moved;
}
