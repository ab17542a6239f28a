/* Makes and frees regions. Each allocation is a mapping of its own, between margins that nothing
 * else can occupy. */
#include "regions.h"

#include <string.h>
#include <sys/mman.h>

enum {
    MIB = 1 << 20,
    FREED_KEPT = 64,
    SPACING = 65536
};

_Alignas(SPACING) char labkit_cuda_dynamic_shared[MAX_SHARED_BYTES + SPACING];
struct region *dynamic_shared;
size_t regions_bytes_allocated;

/* The latest to be freed keep their addresses, so that a late use is recognised. */
static struct region *freed[FREED_KEPT];
static size_t freed_count;

static struct region *add(struct block block, enum labkit_space space, const char *name)
{
    struct region *region = resize_array(NULL, 1, sizeof *region);
    *region = (struct region){block, space, name, .written = reserve_memory(block.size + 1)};
    /* The host writes to these unseen, and variables other than shared ones start as zero. */
    if (space != LABKIT_SHARED && (space != LABKIT_GLOBAL || region_is_variable(region)))
        memset(region->written, 1, block.size);
    blocks_add(&region->block);
    return region;
}

struct region *regions_add_variable(enum labkit_space space, uintptr_t start, size_t bytes,
                                    size_t margin, const char *name)
{
    return add((struct block){start, bytes, .before = margin, .after = margin}, space, name);
}

/* The peak is that of the device's memory, so pinned memory is not charged. */
struct region *regions_allocate(enum labkit_space space, size_t bytes, code_t code)
{
    if (bytes > MAX_BYTES_ALLOCATED - regions_bytes_allocated)
        RAISE_AT(FINDING_LIMIT, code,
                 "This allocation of %zu bytes takes the total past the checker's %zu MiB:", bytes,
                 MAX_BYTES_ALLOCATED / MIB);
    regions_bytes_allocated += bytes;
    const size_t margin = (bytes / MIB + 4) * MIB;
    const struct block block = {.start = (uintptr_t)reserve_memory(bytes + 2 * margin) + margin,
                                .size = bytes,
                                .before = margin,
                                .after = margin,
                                .charged = space == LABKIT_PINNED ? 0 : bytes,
                                .can_leak = true,
                                .made_at.address = code};
    return add(block, space, NULL);
}

/* The structure itself stays, since accesses.c may still point at it. */
static void forget(struct block *block)
{
    blocks_remove(block);
    munmap((void *)(block->start - block->before), block->before + block->size + block->after);
}

void regions_free(struct region *region, code_t code)
{
    blocks_free(&region->block, (struct site){code, 0});
    regions_bytes_allocated -= region->block.size;
    munmap(region->written, region->block.size + 1);
    madvise((void *)region->block.start, region->block.size, MADV_DONTNEED);

    struct region **slot = &freed[freed_count++ % FREED_KEPT];
    if (*slot)
        forget(&(*slot)->block);
    *slot = region;
}

const char *region_name(const struct region *region)
{
    return region->name
               ? region->name
               : phrase_format("the memory from %s", mark_place(region->block.made_at.address));
}

void shared_begin_launch(void)
{
    if (!dynamic_shared) /* It has no margin, since the host's variables may lie just before it. */
        dynamic_shared = regions_add_variable(LABKIT_SHARED, (uintptr_t)labkit_cuda_dynamic_shared,
                                              MAX_SHARED_BYTES, 0, "the dynamic shared memory");
    gpu.shared_bytes = dynamic_shared->block.size = gpu.launch->shared_bytes;
    dynamic_shared->used_in_launch = gpu.first_serial;
}

void shared_begin_block(void)
{
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if (region->used_in_launch == gpu.first_serial)
            memset(region->written, 0, region->block.size);
}

void shared_use(struct region *region)
{
    if (region->used_in_launch == gpu.first_serial)
        return;
    region->used_in_launch = gpu.first_serial;
    memset(region->written, 0, region->block.size);
    gpu.shared_bytes += region->block.size;
    const size_t static_bytes = gpu.shared_bytes - dynamic_shared->block.size;
    if (static_bytes > USUAL_SHARED_BYTES)
        RAISE_AT(FINDING_MISUSE, gpu.kernel_code,
                 "Too much shared memory. With %s, this kernel declares %zu bytes, and nvcc allows "
                 "%d.",
                 region->name, static_bytes, USUAL_SHARED_BYTES);
    if (gpu.shared_bytes > gpu.max_shared_bytes)
        gpu_abandon("its static and dynamic shared memory together are more than a block may have");
}
