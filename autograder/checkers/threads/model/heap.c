/* The program's heap, and the functions that allocate from it. */
#include "heap.h"

#include "fault.h"
#include "progress.h"
#include "races.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEAP_BYTES = 1 << 30,
    MAX_BLOCKS = 1 << 22,
    GAP_BYTES = 64,
    USUAL_ALIGNMENT = 16,
    HEADER_BYTES = 8,
    SMALLEST_STRIDE = 32
};
enum {
    BYTES_IN_A_STEP = 4096,
    PAGE_BYTES = 4096
};

struct block {
    char *start;
    size_t size;
    size_t charged; /* To heap_use. */
    struct site made_at;
    struct site freed_at; /* 0 while it lives. */
    bool by_student;
};

static char *heap;
static size_t heap_used;
static struct block *blocks; /* In order of address. */
static size_t block_count;
static bool packs;
static size_t packing_offset;
static const struct thread *last_allocator;
static size_t last_size;
struct heap_use heap_use;

void heap_prepare(void)
{
    heap = model_reserve(HEAP_BYTES);
    blocks = model_reserve(MAX_BLOCKS * sizeof *blocks);
}

/* The block that the address is in or nearest to. NULL if it is not on this heap. */
static struct block *block_near(const void *address)
{
    if ((uintptr_t)address - (uintptr_t)heap >= HEAP_BYTES || block_count == 0)
        return NULL;
    size_t low = 0;
    for (size_t high = block_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        const char *end_before = blocks[middle - 1].start + blocks[middle - 1].size;
        const ptrdiff_t gap = blocks[middle].start - end_before;
        if (blocks[middle].start - (gap < GAP_BYTES ? gap : GAP_BYTES) / 2 <= (const char *)address)
            low = middle;
        else
            high = middle;
    }
    return &blocks[low];
}

void heap_check(const void *address, size_t size, const char *verb, struct site site)
{
    const struct block *block = block_near(address);
    if (!block)
        return;
    const ptrdiff_t offset = (const char *)address - block->start;
    if (block->freed_at.address != 0)
        fault_say("Use after free. The memory was freed at %s.\n", fault_place(block->freed_at));
    else if (offset < 0 || size > block->size || (size_t)offset > block->size - size)
        fault_say("Out of bounds: %zu bytes at offset %td, in a block of %zu bytes from %s.\n",
                  size, offset, block->size, fault_place(block->made_at));
    else
        return;
    fault_say_thread(model.self, verb, site, "");
    fault_end(FAULT_MISUSE, site.address);
}

const struct site *heap_first_leak(void)
{
    for (size_t i = 0; i < block_count; i++)
        if (blocks[i].by_student && blocks[i].freed_at.address == 0)
            return &blocks[i].made_at;
    return NULL;
}

const struct site *heap_origin(const void *address, ptrdiff_t *offset)
{
    const struct block *block = block_near(address);
    if (!block)
        return NULL;
    *offset = (const char *)address - block->start;
    return &block->made_at;
}

bool heap_is_untouched(const void *address, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)address)[i] != POISON)
            return false;
    return block_near(address) && !races_was_written(address);
}

void heap_pack(size_t offset)
{
    packs = true;
    packing_offset = offset;
    last_allocator = NULL;
}

static size_t round_up(size_t number, size_t multiple)
{
    return (number + multiple - 1) / multiple * multiple;
}

static size_t next_offset(size_t alignment)
{
    uintptr_t start = (uintptr_t)heap + heap_used + GAP_BYTES;
    if (packs && last_allocator != model.self) {
        start = round_up(start, GAP_BYTES) + packing_offset;
    } else if (packs) {
        const size_t stride = last_size + HEADER_BYTES;
        start = (uintptr_t)heap + heap_used - last_size +
                (stride > SMALLEST_STRIDE ? stride : SMALLEST_STRIDE);
    }
    last_allocator = model.self;
    return round_up(start, alignment) - (uintptr_t)heap;
}

/* Before the first schedule, as in a constructor, memory comes from the real heap. */
static void *allocate(size_t size, size_t alignment, int filling, const void *return_address)
{
    if (!model.self) {
        void *memory = memalign(alignment, size);
        return memory ? memset(memory, filling, size) : NULL;
    }
    if (size > PTRDIFF_MAX / 2 || alignment > HEAP_BYTES) {
        errno = ENOMEM;
        return NULL;
    }
    alignment = alignment > USUAL_ALIGNMENT ? alignment : USUAL_ALIGNMENT;
    const size_t offset = next_offset(alignment);
    const struct site site = thread_site(model.self, return_address);
    if (offset + size > HEAP_BYTES || block_count == MAX_BLOCKS)
        fault_raise(FAULT_BEYOND,
                    "The checker has 1 GiB and %d million blocks for one run, and reuses none. It "
                    "ran out\nat %s, which asks for %zu bytes.",
                    MAX_BLOCKS >> 20, fault_place(site), size);
    progress_finish_write();
    /* Filling a large block is work, and counts against the same budgets as steps do. */
    model.steps += size / BYTES_IN_A_STEP;
    if (size >= BYTES_IN_A_STEP)
        progress_news();
    heap_used = offset + size;
    last_size = size;
    const bool by_student = model.self->depth > 0;
    const size_t charged = by_student ? round_up(size, alignment) : 0;
    heap_use.now += charged;
    heap_use.most = heap_use.now > heap_use.most ? heap_use.now : heap_use.most;
    blocks[block_count++] = (struct block){heap + offset, size, charged, site, {0}, by_student};
    return memset(heap + offset, filling, size);
}

/* Memory from the C library, as from asprintf, is never given back, lest it be reused. */
static void release(void *memory, const void *return_address)
{
    struct block *block = model.self ? block_near(memory) : NULL;
    if (!block)
        return;
    const struct site site = thread_site(model.self, return_address);
    heap_check(memory, 0, "frees it", site);
    if (memory != block->start) {
        model_enter("free", return_address, NULL);
        fault_misuse("on a pointer that malloc did not return.");
    }
    if (model.self->depth > 0)
        races_check(memory, block->size, ACCESS_WRITE | ACCESS_FREE, site);
    block->freed_at = site;
    heap_use.now -= block->charged;
}

static size_t product(size_t count, size_t size)
{
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes;
}

static void *reallocate(void *old, size_t size, const void *return_address)
{
    const struct block *block = block_near(old);
    const size_t old_size = block ? block->size : old ? malloc_usable_size(old) : 0;
    void *moved = allocate(size, 0, POISON, return_address);
    if (moved && old) {
        memcpy(moved, old, old_size < size ? old_size : size);
        release(old, return_address);
    }
    return moved;
}

REPLACE(void *, malloc, size_t size)
{
    return allocate(size, 0, POISON, CALLER);
}

REPLACE(void *, calloc, size_t count, size_t size)
{
    return allocate(product(count, size), 0, 0, CALLER);
}

REPLACE(void *, aligned_alloc, size_t alignment, size_t size)
{
    return allocate(size, alignment, POISON, CALLER);
}

REPLACE(void *, memalign, size_t alignment, size_t size)
{
    return allocate(size, alignment, POISON, CALLER);
}

REPLACE(void *, valloc, size_t size)
{
    return allocate(size, PAGE_BYTES, POISON, CALLER);
}

REPLACE(int, posix_memalign, void **memory, size_t alignment, size_t size)
{
    *memory = allocate(size, alignment, POISON, CALLER);
    return *memory ? 0 : ENOMEM;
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
    release(memory, CALLER);
}

REPLACE(char *, strdup, const char *string)
{
    const size_t size = strlen(string) + 1;
    races_plain_access(string, size, ACCESS_READ, CALLER);
    return memcpy(allocate(size, 0, POISON, CALLER), string, size);
}

/* The C library would pass a buffer from this heap to its own realloc. */
static ssize_t read_line(char **line, size_t *room, int delimiter, FILE *file, const void *caller)
{
    char *fresh = NULL;
    size_t fresh_room = 0;
    const ssize_t length = getdelim(&fresh, &fresh_room, delimiter, file);
    if (length >= 0 && (!*line || *room <= (size_t)length)) {
        *room = (size_t)length + 1;
        *line = reallocate(*line, *room, caller);
    }
    if (length >= 0 && *line)
        memcpy(*line, fresh, (size_t)length + 1);
    free(fresh);
    return length;
}

REPLACE(ssize_t, getdelim, char **line, size_t *room, int delimiter, FILE *file)
{
    return read_line(line, room, delimiter, file, CALLER);
}

REPLACE(ssize_t, getline, char **line, size_t *room, FILE *file)
{
    return read_line(line, room, '\n', file, CALLER);
}
